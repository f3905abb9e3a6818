// The time axis over the lanes.
import { drawHatch, fillBox, fillWith } from './canvas.js';
import { formatTime } from './format.js';
import { GUTTER } from './lane.js';
import { palette } from './palette.js';
/** @import { Sheet } from './lane.js' */
/** @import { Recording } from './recording.js' */
/** @import { State } from './state.js' */

export const RULER_HEIGHT = 22;
const RULER_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30];

/** The ticks that get a line. @param {Sheet} sheet @param {State} state */
function rulerMarks({ room, xOf }, { from, to }) {
  const seconds = RULER_SECONDS.find((each) => xOf(each * room.tickRate) - xOf(0) >= 64) ?? 60;
  const step = seconds * room.tickRate, ticks = [];
  for (let i = Math.max(Math.ceil(from / step), 0); i * step <= to; i++) ticks.push(i * step);
  return { ticks, decimals: seconds < 1 ? 1 : 0 };
}

/** What lies behind the lanes. @param {Sheet} sheet @param {State} state @param {Recording} recording @param {number} height */
export function drawBackdrop(sheet, state, recording, height) {
  const { pen, xOf } = sheet;
  const edges = (/** @type {{ from: number, to: number }} */ { from, to }) =>
    [Math.round(xOf(Math.max(from, state.from))), Math.round(xOf(Math.min(to, state.to)))];
  for (const tick of rulerMarks(sheet, state).ticks) fillBox(pen, palette.line, Math.round(xOf(tick)), 0, 1, height, 0.5);
  for (const part of recording.partsIn(state.from, state.to)) {
    const [left, right] = edges(part);
    if (part.recomputed) fillBox(pen, palette.warn, left, 0, right - left, height, 0.1);
  }
  for (const gap of recording.gaps()) {
    const [left, right] = edges(gap);
    if (left <= right) drawHatch(pen, left, right, height);
  }
}

/** The ruler and the playhead. @param {Sheet} sheet @param {State} state @param {number} height @param {string} caption */
export function drawRuler(sheet, state, height, caption) {
  const { pen, room, width, xOf } = sheet, { ticks, decimals } = rulerMarks(sheet, state);
  fillBox(pen, palette.panel, 0, 0, width, RULER_HEIGHT);
  fillBox(pen, palette.line, 0, RULER_HEIGHT - 1, width, 1);
  fillBox(pen, palette.line, GUTTER - 1, 0, 1, height);
  pen.fillStyle = palette.muted;
  pen.fillText(caption, 14, RULER_HEIGHT / 2);
  for (const tick of ticks) {
    const x = Math.round(xOf(tick));
    fillBox(pen, palette.muted, x, RULER_HEIGHT - 6, 1, 5);
    pen.fillText(formatTime(room, tick, decimals), x + 4, RULER_HEIGHT / 2);
  }
  const x = Math.round(xOf(state.tick));
  if (x < GUTTER) return;
  fillBox(pen, palette.text, x, RULER_HEIGHT - 2, 1, height, 0.7);
  pen.beginPath();
  pen.moveTo(x - 4.5, RULER_HEIGHT - 7);
  pen.lineTo(x + 5.5, RULER_HEIGHT - 7);
  pen.lineTo(x + 0.5, RULER_HEIGHT);
  fillWith(pen, palette.text);
}
