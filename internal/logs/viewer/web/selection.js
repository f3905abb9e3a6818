import { covers, isDead, poseAt, valueAt, waypointsAt } from './block.js';
import { drawBrain } from './brain.js';
import { beginDrawing, fillBox, fillWith, strokeWith, traceCircle } from './canvas.js';
import { byId, element, setText, syncChildren } from './dom.js';
import { castName, describeEntity, formatNumber, formatPlace, formatTime } from './format.js';
import { palette, teamColour } from './palette.js';
import { Recording } from './recording.js';
/** @import { Track } from './block.js' */
/** @import { State } from './state.js' */

const LATEST_CASTS = 6;

/** The selected entity: its attributes over the lanes' stretch of time, and its latest casts. */
export class SelectionView {
  #state;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  /** @param {Recording} recording */
  draw(recording) {
    const state = this.#state, { selected, tick } = state, { room } = recording;
    const part = recording.partAt(tick);
    if (part && !part.block) return; // It is being unpacked.
    const blocks = recording.blocksIn(state.from, state.to);
    const tracks = blocks.flatMap((block) => block.tracks.get(selected) ?? []);
    const identity = recording.identity(selected, tick) ?? tracks.at(0);
    byId('selection-hint').hidden = Boolean(identity);
    byId('selection-body').hidden = !identity;
    if (!identity) return;

    const track = part?.block?.tracks.get(selected);
    const present = track && covers(track, tick) ? track : undefined;
    const pose = present && poseAt(present.path, tick);
    byId('selection-team').style.background = teamColour(room, identity.team);
    setText(byId('selection-name'), identity.name);
    setText(byId('selection-about'), describeEntity(room, identity));
    setText(byId('selection-place'), pose
      ? `${isDead(present, tick) ? 'Dead at' : 'At'} ${formatPlace(pose)}`
      : 'Not in the room at this tick');
    const destination = present && waypointsAt(present, tick).at(-1);
    setText(byId('selection-going'), destination ? `Going to ${formatPlace(destination)}` : '');
    drawBrain(room, present, tick);

    const attributes = [...room.attributes.keys()].filter((attribute) => tracks.some((each) => each.values[attribute]));
    syncChildren(byId('graphs'), attributes, (attribute) => `${selected} ${attribute}`,
      (attribute) => element('div', 'graph', element('span', '', room.attributes[attribute].name), element('span'), element('canvas')),
      (row, attribute) => {
        const value = present && valueAt(present, attribute, tick), most = present && valueAt(present, room.attributes[attribute].max, tick);
        setText(row.children[1], [value, most].flatMap((each) => (each === undefined ? [] : formatNumber(each))).join(' / ') || '–');
        drawGraph(row, state, tracks, attribute, value, attribute === room.life ? palette.good : palette.accent);
      });

    const casts = Recording.activity(selected, blocks).casts.filter((cast) => cast.tick <= tick).slice(-LATEST_CASTS).reverse();
    syncChildren(byId('casts'), casts, (cast) => `${cast.guid} ${cast.tick}`, (cast) => {
      const button = element('button', `plain cast${cast.refused ? ' refused' : ''}`,
        element('time', 'muted', formatTime(room, cast.tick)), element('span', '', castName(room, cast)));
      button.onclick = () => state.openCast(cast);
      return button;
    });
  }
}

/**
 * An attribute gets a graph once it has been seen to vary.
 * @param {HTMLElement} row @param {State} state @param {Track[]} tracks @param {number} attribute
 * @param {number | undefined} value at the playhead @param {string} colour
 */
function drawGraph(row, state, tracks, attribute, value, colour) {
  const values = tracks.flatMap((track) => (track.values[attribute] ?? []).filter((_, i) => i % 2 === 1));
  if (values.some((each) => each !== values[0])) row.classList.add('varies');
  if (!row.classList.contains('varies')) return;

  const { pen, width, height } = beginDrawing(/** @type {HTMLCanvasElement} */ (row.lastElementChild));
  const low = values.reduce((a, b) => Math.min(a, b), 0), high = values.reduce((a, b) => Math.max(a, b), low + 1e-9);
  const xOf = (/** @type {number} */ tick) => Math.round(((tick - state.from) / state.span) * width);
  const yOf = (/** @type {number} */ each) => height - 1 - ((each - low) / (high - low)) * (height - 5);
  fillBox(pen, palette.ground, 0, 0, width, height);
  for (const track of tracks) {
    const series = track.values[attribute] ?? [];
    pen.beginPath();
    for (let i = 0; i < series.length; i += 2) {
      pen.lineTo(xOf(series[i]), yOf(series[i + 1]));
      pen.lineTo(xOf(series[i + 2] ?? track.to), yOf(series[i + 1]));
    }
    strokeWith(pen, colour, 1.5);
    pen.lineTo(xOf(track.to), yOf(0));
    pen.lineTo(xOf(track.from), yOf(0));
    pen.globalAlpha = 0.15;
    fillWith(pen, colour);
    pen.globalAlpha = 1;
  }
  fillBox(pen, palette.text, xOf(state.tick), 0, 1, height, 0.5);
  if (value === undefined) return;
  traceCircle(pen, xOf(state.tick) + 0.5, yOf(value), 2.5);
  fillWith(pen, palette.text);
}
