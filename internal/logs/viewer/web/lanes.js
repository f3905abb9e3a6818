import { beginDrawing, setFont } from './canvas.js';
import { byId } from './dom.js';
import { castName, clamp, formatNumber, formatTime, spanName } from './format.js';
import { drawLane, growRows, GUTTER, LANE_HEIGHT, ROW_HEIGHT } from './lane.js';
import { onPointer, wheelFactor } from './pointer.js';
import { Recording } from './recording.js';
import { drawBackdrop, drawRuler, RULER_HEIGHT } from './ruler.js';
/** @import { Row, Target } from './lane.js' */
/** @import { State } from './state.js' */

/** The players in the order of their lanes. @param {Recording} recording */
export function laneOrder(recording) {
  return [...recording.players.values()].sort((a, b) => a.team - b.team || a.id - b.id);
}

/** A lane for each player, and one for a selected NPC. Only those in view are drawn. */
export class LanesView {
  #state;
  #canvas = byId('lanes', HTMLCanvasElement);
  #scroller = byId('lanes-scroll');
  /** The entity whose lane is open, and its rows. */
  #open = { id: 0, rows: /** @type {Row[]} */ ([]), scrolledTo: false };
  /** What was last drawn, for the pointer. @type {Target[]} */ #targets = [];
  /** @type {{ id: number, bottom: number }[]} */ #drawn = [];

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    this.#scroller.onscroll = state.changed;
    let scrubbing = false;
    const slide = (/** @type {number} */ pixels) => {
      state.playing = state.following = false;
      state.pan(this.#tickAt(GUTTER + pixels));
    };
    onPointer(this.#canvas, {
      press: (_x, y) => (scrubbing = y < RULER_HEIGHT),
      drag: (x, _y, dx) => (scrubbing ? state.seek(clamp(this.#tickAt(x), Math.ceil(state.from), Math.floor(state.to))) : slide(-dx)),
      click: (x, y) => this.#click(x, y),
      hover: (x, y) => this.#describe(x, y),
    });
    this.#canvas.addEventListener('wheel', (event) => {
      if (event.ctrlKey || event.metaKey || event.offsetY < RULER_HEIGHT) state.zoom(wheelFactor(event), this.#tickAt(event.offsetX));
      else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) slide(event.deltaX || event.deltaY);
      else return;
      event.preventDefault();
    }, { passive: false });
  }

  /** @param {Recording} recording */
  draw(recording) {
    const state = this.#state;
    const { pen, width, height } = beginDrawing(this.#canvas);
    const blocks = recording.blocksIn(state.from, state.to);
    const identities = laneOrder(recording);
    const npc = !recording.players.has(state.selected) && recording.identity(state.selected, state.tick);
    if (npc) identities.unshift(npc);

    if (this.#open.id !== state.selected) this.#open = { id: state.selected, rows: [], scrolledTo: false };
    const { rows } = this.#open, openIndex = identities.findIndex(({ id }) => id === state.selected);
    growRows(rows, Recording.activity(state.selected, blocks));
    const rowsHeight = openIndex < 0 ? 0 : rows.length * ROW_HEIGHT;
    byId('lanes-extra').style.height = `${Math.max(RULER_HEIGHT + identities.length * LANE_HEIGHT + rowsHeight - height, 0)}px`;
    if (!this.#open.scrolledTo && openIndex >= 0) {
      this.#open.scrolledTo = blocks.length === recording.partsIn(state.from, state.to).length; // or more rows may come
      const top = openIndex * LANE_HEIGHT, bottom = top + LANE_HEIGHT + rowsHeight;
      this.#scroller.scrollTop = Math.min(top, Math.max(this.#scroller.scrollTop, bottom + RULER_HEIGHT - height));
    }

    this.#targets = [];
    this.#drawn = [];
    const xOf = (/** @type {number} */ tick) => GUTTER + ((tick - state.from) / state.span) * (width - GUTTER);
    const sheet = { pen, room: recording.room, width, guid: state.guid, xOf, targets: this.#targets };
    drawBackdrop(sheet, state, recording, height);
    let top = RULER_HEIGHT - Math.round(this.#scroller.scrollTop);
    for (const identity of identities) {
      const selected = identity.id === state.selected, bottom = top + LANE_HEIGHT + (selected ? rowsHeight : 0);
      if (bottom > RULER_HEIGHT && top < height) {
        drawLane(sheet, { identity, selected, rows: selected ? rows : [], ...Recording.activity(identity.id, blocks) }, top);
        this.#drawn.push({ id: identity.id, bottom });
      }
      top = bottom;
    }
    setFont(pen, 11);
    drawRuler(sheet, state, height, `${recording.players.size} ${recording.players.size === 1 ? 'player' : 'players'}`);
  }

  /** @param {number} x */
  #tickAt(x) {
    return this.#state.from + ((x - GUTTER) / (this.#canvas.clientWidth - GUTTER)) * this.#state.span;
  }

  /** The nearest cast, or else a span; the topmost of equals. @param {number} x @param {number} y */
  #targetAt(x, y) {
    if (x < GUTTER || y < RULER_HEIGHT) return undefined;
    const under = this.#targets.filter(({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y < bottom);
    const distance = (/** @type {Target} */ { cast }) => Math.abs((cast?.tick ?? 0) - this.#tickAt(x));
    return under.filter(({ cast }) => cast).sort((a, b) => distance(b) - distance(a)).at(-1) ?? under.at(-1);
  }

  /** @param {number} x @param {number} y */
  #click(x, y) {
    const state = this.#state;
    if (x < GUTTER) {
      const id = y < RULER_HEIGHT ? 0 : this.#drawn.find(({ bottom }) => y < bottom)?.id ?? 0;
      state.select(id === state.selected ? 0 : id);
      return;
    }
    const { cast, span } = this.#targetAt(x, y) ?? {};
    if (cast) state.openCast(cast);
    else state.seek(this.#tickAt(x));
    if (span?.guid) state.explain(span.guid, span.from);
  }

  /** @param {number} x @param {number} y */
  #describe(x, y) {
    const { recording } = this.#state, { cast, span } = this.#targetAt(x, y) ?? {};
    if (!recording) return undefined;
    const { room } = recording;
    if (cast) {
      const target = recording.identity(cast.target ?? 0, cast.tick);
      const verdict = cast.refused ? 'refused' : cast.auto ? 'started by itself' : 'accepted';
      return [castName(room, cast), `${verdict} at ${formatTime(room, cast.tick)}, tick ${cast.tick}`, target ? `on ${target.name}` : ''];
    }
    if (!span) return undefined;
    const source = recording.identity(span.source ?? 0, this.#state.tick), end = span.open ? span.due : span.to;
    return [
      spanName(room, span),
      `from ${formatTime(room, span.from)}${end ? ` for ${formatNumber((end - span.from) / room.tickRate)} s` : ''}`,
      span.kind === 'charges' ? `${span.count} spent` : (span.count ?? 0) > 1 ? `${span.count} stacks` : '',
      span.inhibited ? 'inhibited' : '',
      source ? `by ${source.name}` : '',
    ];
  }
}
