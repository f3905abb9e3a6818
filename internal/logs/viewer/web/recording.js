import { covers } from './block.js';
import { brainSpans } from './brain.js';
/** @import { Block } from './block.js' */
/** @import { Cast, Explanation, Extent, Identity, Room, Span } from './types.js' */

/**
 * A stretch of time. A report's parts are unpacked on demand; a live one always has its block.
 * @typedef {Extent & { block?: Block, unpack?: () => Promise<Block> }} Part
 *
 * Finds explanations by all or some of a GUID. A tick near the cast makes it quicker.
 * @typedef {(pattern: string, near?: number) => Promise<Explanation[]>} Finder
 */

// More than the widest window of time needs.
const MAX_UNPACKED = 20;

/** All that the page knows of a room. */
export class Recording {
  /** @type {Part[]} */ parts = [];
  /** @type {Map<number, Identity>} */ players = new Map();
  /** The unpacked parts, least recently wanted first. @type {Set<Part>} */
  #unpacked = new Set();

  /** @param {Room} room @param {Finder} find */
  constructor(room, find) {
    this.room = room;
    this.find = find;
  }

  get first() {
    return this.parts[0]?.from ?? 0;
  }

  get last() {
    return (this.parts.at(-1)?.to ?? 1) - 1;
  }

  /** @param {number} tick */
  partAt(tick) {
    return this.parts.find((part) => covers(part, tick));
  }

  /** @param {number} from @param {number} to */
  partsIn(from, to) {
    return this.parts.filter((part) => part.from <= to && part.to > from);
  }

  /** Those that are at hand. @param {number} from @param {number} to */
  blocksIn(from, to) {
    return this.partsIn(from, to).flatMap((part) => part.block ?? []);
  }

  /** The stretches that the log lost. */
  gaps() {
    return this.parts.flatMap((part, i) => (part.gap && i > 0 ? { from: this.parts[i - 1].to, to: part.from } : []));
  }

  /** @param {Part} part */
  async blockOf(part) {
    if (!part.unpack) return part.block;
    const block = (part.block ??= await part.unpack());
    this.#unpacked.delete(part);
    this.#unpacked.add(part);
    for (const old of this.#unpacked) {
      if (this.#unpacked.size <= MAX_UNPACKED) break;
      this.#unpacked.delete(old);
      old.block = undefined;
    }
    return block;
  }

  /** @param {number} id @param {number} tick @returns {Identity | undefined} */
  identity(id, tick) {
    return this.partAt(tick)?.block?.tracks.get(id) ?? this.players.get(id);
  }

  /** An entity's casts and spans in and around a stretch of time. @param {number} id @param {Block[]} blocks */
  static activity(id, blocks) {
    /** @type {Map<string, Span>} */
    const spans = new Map();
    for (const block of blocks) block.tracks.get(id)?.spans.forEach((span, key) => spans.set(key, span));
    return { casts: blocks.flatMap((block) => block.castsByEntity.get(id) ?? []), spans: [...spans.values(), ...brainSpans(id, blocks)] };
  }

  /**
   * The nearest wanted cast after a tick, or before it. Casts in one tick follow on from the one with the given GUID.
   * @param {number} tick @param {string} guid @param {1 | -1} direction @param {(cast: Cast) => boolean} wanted
   */
  async nextCast(tick, guid, direction, wanted) {
    const parts = direction > 0 ? this.partsIn(tick, Infinity) : this.partsIn(-Infinity, tick).reverse();
    let passed = false;
    for (const part of parts) {
      const casts = (await this.blockOf(part))?.casts ?? [];
      for (const cast of direction > 0 ? casts : [...casts].reverse()) {
        if (cast.tick === tick && cast.guid === guid) passed = true;
        else if ((passed || (cast.tick - tick) * direction > 0) && wanted(cast)) return cast;
      }
    }
    return undefined;
  }
}
