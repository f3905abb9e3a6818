import { beginDrawing, drawHatch, fillBox } from './canvas.js';
import { byId, setText } from './dom.js';
import { clamp, formatNumber, formatTime } from './format.js';
import { palette } from './palette.js';
import { onPointer } from './pointer.js';
/** @import { Recording } from './recording.js' */
/** @import { State } from './state.js' */

/** The play buttons, the clock, and a scrubber that shows how busy the whole recording is. */
export class TransportView {
  #state;
  #canvas = byId('scrubber', HTMLCanvasElement);

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    byId('play').onclick = () => state.togglePlay();
    byId('back').onclick = () => state.seek(state.tick - 1);
    byId('forward').onclick = () => state.seek(state.tick + 1);
    byId('follow').onclick = () => state.toEnd();
    byId('time-in').onclick = () => state.zoom(1 / 2);
    byId('time-out').onclick = () => state.zoom(2);
    const speed = byId('speed', HTMLSelectElement);
    state.speed = Number(speed.value);
    speed.onchange = () => (state.speed = Number(speed.value));

    const scrub = (/** @type {number} */ x) => {
      state.seek(this.#tickAt(x));
      state.pan(state.tick - state.span / 2);
    };
    onPointer(this.#canvas, { press: scrub, drag: scrub, hover: (x) => this.#describe(x) });
    onPointer(byId('splitter'), {
      drag: (_x, _y, _dx, dy) => {
        const share = (byId('timeline').offsetHeight - dy) / byId('main').offsetHeight;
        byId('main').style.setProperty('--timeline', `${100 * clamp(share, 0.2, 0.8)}%`);
        state.changed();
      },
    });
  }

  /** @param {number} x */
  #tickAt(x) {
    const { first = 0, last = 0 } = this.#state.recording ?? {};
    return first + (x / this.#canvas.clientWidth) * (last - first);
  }

  /** @param {number} x */
  #describe(x) {
    const { recording } = this.#state, tick = this.#tickAt(x), part = recording?.partAt(tick);
    if (!recording) return undefined;
    const { room } = recording;
    const date = new Date(Date.parse(room.started) + (tick * 1000) / room.tickRate);
    const time = `${formatTime(room, tick, 0)}, at ${date.toLocaleTimeString()}`;
    if (!part) return [time, 'not recorded'];
    const { from, to, accepted = 0, refused = 0, deaths = 0 } = part;
    return [time, `In ${formatNumber((to - from) / room.tickRate, 1)} s: ${accepted} accepted, ${refused} refused, ${deaths} died`];
  }

  /** @param {Recording} recording */
  draw(recording) {
    const state = this.#state, { room, first, last, parts } = recording;
    const time = formatTime(room, state.tick);
    setText(byId('time'), time);
    setText(byId('tick'), `tick ${state.tick}`);
    byId('play').ariaLabel = state.running ? 'Pause' : 'Play';
    Object.assign(byId('follow'), { hidden: state.link !== 'live', ariaPressed: state.following });
    Object.assign(this.#canvas, { ariaValueMin: first, ariaValueMax: last, ariaValueNow: state.tick, ariaValueText: time });

    const { pen, width, height } = beginDrawing(this.#canvas);
    const xOf = (/** @type {number} */ tick) => Math.round(((tick - first) / (last + 1 - first)) * width);
    // A short part counts as a few seconds, or one cast would dwarf the rest.
    const rates = parts.map(({ from, to, accepted = 0, refused = 0 }) =>
      [accepted, refused].map((count) => count / Math.max(to - from, 3 * room.tickRate)));
    const unit = (height - 8) / rates.reduce((most, [accepted, refused]) => Math.max(most, accepted + refused), 1e-9);
    parts.forEach((part, i) => {
      const left = xOf(part.from), whole = xOf(part.to) - left, length = whole > 4 ? whole - 1 : whole;
      const accepted = rates[i][0] * unit, refused = rates[i][1] * unit;
      if (part.recomputed) fillBox(pen, palette.warn, left, 0, whole, height, 0.25);
      fillBox(pen, palette.cooldown, left, height - accepted, length, accepted, 0.4);
      fillBox(pen, palette.bad, left, height - accepted - refused, length, refused, 0.5);
    });
    for (const gap of recording.gaps()) drawHatch(pen, xOf(gap.from), xOf(gap.to), height);
    fillBox(pen, palette.accent, xOf(state.from), 0, Math.max(xOf(state.to) - xOf(state.from), 2), height, 0.2);
    fillBox(pen, palette.text, clamp(xOf(state.tick) - 1, 0, width - 2), 0, 2, height);
  }
}
