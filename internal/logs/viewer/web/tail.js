import { Block } from './block.js';
import { Recording } from './recording.js';
/** @import { Explanation, Room, Segment } from './types.js' */

const BLOCK_SECONDS = 10;
// A live page keeps ten minutes, or less of a crowded room: about 100 MB of blocks and 50 MB of explanations.
const KEPT_SECONDS = 600;
const KEPT_WEIGHT = 12e6;
const KEPT_EXPLANATION_CHARS = 50e6;

/** Builds the recording of a live room, and forgets its oldest parts. */
export class Tail {
  /** As JSON, which is compact and easy to measure; oldest first. @type {Map<string, string>} */
  #explanations = new Map();
  #explanationChars = 0;

  /** @param {Room} room */
  constructor(room) {
    this.recording = new Recording(room, async (pattern) =>
      [...this.#explanations.keys()]
        .filter((guid) => guid.includes(pattern))
        .slice(0, 2)
        .map((guid) => JSON.parse(this.#explanations.get(guid) ?? '')));
  }

  /** @param {Segment} segment */
  addSegment(segment) {
    const { parts, players, room } = this.recording;
    let part = parts.at(-1);
    if (!part || segment.gap || segment.recomputed !== part.recomputed || part.to - part.from >= BLOCK_SECONDS * room.tickRate) {
      part = { from: segment.from, to: segment.to, gap: segment.gap, recomputed: segment.recomputed, block: new Block() };
      parts.push(part);
      this.#forget();
    }
    part.block?.append(segment);
    part.to = segment.to;
    for (const count of /** @type {const} */ (['accepted', 'refused', 'deaths'])) {
      part[count] = (part[count] ?? 0) + (segment[count] ?? 0);
    }
    for (const { id, name, unit, team, player } of segment.entities ?? []) {
      if (player) players.set(id, { id, name, unit, team, player });
    }
  }

  /** @param {Record<string, Explanation>} batch */
  addExplanations(batch) {
    for (const [guid, explanation] of Object.entries(batch)) {
      const text = JSON.stringify(explanation);
      this.#dropExplanation(guid);
      this.#explanations.set(guid, text);
      this.#explanationChars += text.length;
    }
    for (const guid of this.#explanations.keys()) {
      if (this.#explanationChars <= KEPT_EXPLANATION_CHARS) break;
      this.#dropExplanation(guid);
    }
  }

  /** @param {string} guid */
  #dropExplanation(guid) {
    this.#explanationChars -= this.#explanations.get(guid)?.length ?? 0;
    this.#explanations.delete(guid);
  }

  #forget() {
    const { parts, players, room, last } = this.recording;
    const tooMuch = () =>
      last - parts[0].to > KEPT_SECONDS * room.tickRate ||
      parts.reduce((sum, part) => sum + (part.block?.weight ?? 0), 0) > KEPT_WEIGHT;
    while (parts.length > 2 && tooMuch()) parts.shift();
    for (const id of players.keys()) {
      if (!parts.some((part) => part.block?.tracks.has(id))) players.delete(id);
    }
  }
}
