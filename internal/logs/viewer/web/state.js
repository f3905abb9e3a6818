import { clamp } from './format.js';
/** @import { LevelStore } from './level.js' */
/** @import { Recording } from './recording.js' */
/** @import { Cast, Client, Explanation } from './types.js' */

const WINDOW_SECONDS = { least: 0.5, usual: 10, most: 120 };
// Segments come in bursts, so following the present smoothly means staying a little behind it.
const LAG_SECONDS = 0.3;

/** What the user is looking at. Every view draws from it, and calls its methods. */
export class State {
  /** @type {Recording | undefined} */ recording;
  /** @type {LevelStore | undefined} */ levels;
  tick = 0;
  /** The lanes and graphs show `span` ticks, starting at `from`. */
  from = 0;
  span = 1;
  playing = false;
  speed = 1;
  /** The selected entity, or 0. */
  selected = 0;

  /** The cast being explained, or ''. */
  guid = '';
  /** @type {Explanation | undefined} */ explanation;
  /** Why there is no explanation. */
  searchNote = '';

  live = false;
  following = false;
  roomName = '';
  /** @type {'' | 'waiting' | 'live' | 'lost' | 'ended' | 'failed'} */ link = '';
  /** @type {Client[]} */ clients = [];

  status = '';
  notice = '';
  /** The title and text to show while there is nothing to draw. */
  empty = ['Loading…', ''];

  #fraction = 0;
  #search = 0;

  /** @param {() => void} changed asks for a redraw */
  constructor(changed) {
    this.changed = changed;
  }

  get ready() {
    return Boolean(this.recording?.parts.length);
  }

  get to() {
    return this.from + this.span;
  }

  get #rate() {
    return this.recording?.room.tickRate ?? 1;
  }

  /** Whether time moves by itself. */
  get running() {
    return this.playing || (this.following && this.link === 'live');
  }

  /** @param {Recording | undefined} recording */
  open(recording) {
    if (this.recording) {
      this.select(0);
      this.explain('');
    }
    this.recording = recording;
    this.clients = [];
    this.span = WINDOW_SECONDS.usual * this.#rate;
    this.from = this.tick = recording?.first ?? 0;
    this.playing = false;
    this.following = this.live;
    this.changed();
  }

  /** Pauses at a tick. @param {number} tick */
  seek(tick) {
    this.playing = this.following = false;
    this.#moveTo(tick);
    if (this.tick < this.from || this.tick > this.to) this.pan(this.tick - this.span / 2);
  }

  /** @param {number} from */
  pan(from) {
    const { first = 0, last = 0 } = this.recording ?? {};
    const margin = this.span / 50;
    this.from = clamp(from, first - margin, last + (this.live ? 5 : 1) * margin - this.span);
    this.changed();
  }

  /** @param {number} factor above 1 shows more time @param {number} about the tick that stays in place */
  zoom(factor, about = clamp(this.tick, this.from, this.to)) {
    const share = (about - this.from) / this.span;
    this.span = clamp(this.span * factor, WINDOW_SECONDS.least * this.#rate, WINDOW_SECONDS.most * this.#rate);
    this.pan(about - share * this.span);
  }

  togglePlay() {
    const play = !this.running;
    this.seek(play && this.link !== 'live' && this.tick === this.recording?.last ? 0 : this.tick);
    this.playing = play;
  }

  /** Goes to the end, and stays with a live room's present. */
  toEnd() {
    this.seek(Infinity);
    this.following = this.live;
  }

  /** @param {number} seconds of real time since the last call */
  advance(seconds) {
    if (!this.recording) return;
    const { last, parts } = this.recording;
    if (!this.playing && !this.following) {
      // A live room's oldest ticks are dropped from under a paused page.
      if (this.tick < parts[0].from) this.seek(this.tick);
      return;
    }
    this.#fraction += seconds * this.#rate * (this.following ? 1 : this.speed);
    let tick = this.tick + Math.floor(this.#fraction);
    this.#fraction %= 1;
    const lag = this.link === 'live' ? LAG_SECONDS * this.#rate : 0;
    if (this.following && last - tick > 2 * lag) tick = last - lag;
    tick = Math.max(tick, parts.find((part) => part.to > tick)?.from ?? last); // over a gap
    if (tick >= last && this.playing) this.toEnd();
    if (Math.min(tick, last) === this.tick) return;
    this.#moveTo(tick);
    this.pan(clamp(this.from, this.tick - this.span * (this.following ? 0.9 : 0.75), this.tick));
  }

  /** @param {number} tick */
  #moveTo(tick) {
    this.tick = clamp(Math.round(tick), this.recording?.first ?? 0, this.recording?.last ?? 0);
    this.changed();
  }

  /** @param {number} entity */
  select(entity) {
    this.selected = entity;
    this.changed();
  }

  /** @param {Cast} cast */
  openCast(cast) {
    this.seek(cast.tick);
    this.explain(cast.guid, cast.tick);
  }

  /**
   * Shows the explanation with all or some of a GUID, or none for ''.
   * @param {string} pattern @param {number} [near]
   * @returns {Promise<Explanation | undefined>} nothing if another search began meanwhile
   */
  async explain(pattern, near) {
    const search = ++this.#search;
    this.guid = pattern;
    this.showExplanation(undefined, pattern && 'Searching…');
    if (!pattern || !this.recording) return undefined;
    const found = await this.recording.find(pattern, near);
    if (search !== this.#search) return undefined;
    if (found.length === 1) this.showExplanation(found[0]);
    else if (found.length > 1) this.showExplanation(undefined, `Several GUIDs contain “${pattern}”. Type more of it.`);
    else this.showExplanation(undefined, `No cast ${this.live ? 'that this page has kept' : 'in this report'} matches “${pattern}”.`);
    return this.explanation;
  }

  /** Explains a cast and goes to it. @param {string} pattern @param {number} [near] */
  async reveal(pattern, near) {
    const explanation = await this.explain(pattern, near);
    if (!explanation) return;
    this.seek(explanation.tick);
    this.select(explanation.entity);
  }

  /** @param {Explanation | undefined} explanation */
  showExplanation(explanation, note = '') {
    this.explanation = explanation;
    this.guid = explanation?.guid ?? this.guid;
    this.searchNote = note;
    this.changed();
  }
}
