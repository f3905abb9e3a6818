// Draws one entity's lane: three thin bands, or when selected a named row for each ability, effect and cooldown.
import { drawCross, fillBox, fillWith, fitText, setFont, strokeWith, traceCircle } from './canvas.js';
import { castName, spanName } from './format.js';
import { palette, teamColour } from './palette.js';
/** @import { Pen } from './canvas.js' */
/** @import { Cast, Identity, Room, Span } from './types.js' */

export const GUTTER = 156;
export const LANE_HEIGHT = 36;
export const ROW_HEIGHT = 16;
const ROW_KINDS = ['brain', 'running', 'effect', 'charges', 'cooldown'];

/**
 * @typedef {Pick<Span, 'kind' | 'def'>} Row
 * @typedef {{ identity: Identity, casts: Cast[], spans: Span[], rows: Row[], selected: boolean }} Lane
 * @typedef {{ left: number, right: number, top: number, bottom: number, cast?: Cast, span?: Span }} Target
 * @typedef {{ pen: Pen, room: Room, width: number, guid: string, xOf: (tick: number) => number, targets: Target[] }} Sheet
 */

/**
 * Adds the rows that some activity needs. Rows never go, so that they hold still while time moves.
 * @param {Row[]} rows @param {{ casts: Cast[], spans: Span[] }} activity
 */
export function growRows(rows, { casts, spans }) {
  for (const { kind, def } of [...casts.map(rowOfCast), ...spans]) {
    if (ROW_KINDS.includes(kind) && rowIndex(rows, { kind, def }) < 0) rows.push({ kind, def });
  }
  rows.sort((a, b) => ROW_KINDS.indexOf(a.kind) - ROW_KINDS.indexOf(b.kind) || a.def - b.def);
}

/** @param {Cast} cast */
function rowOfCast(cast) {
  return { kind: 'running', def: cast.ability };
}

/** @param {Row[]} rows @param {Row} wanted */
function rowIndex(rows, wanted) {
  return rows.findIndex(({ kind, def }) => kind === wanted.kind && def === wanted.def);
}

/** @param {Sheet} sheet @param {Lane} lane @param {number} top */
export function drawLane(sheet, lane, top) {
  const { pen, room, width } = sheet, { identity, rows } = lane;
  const height = LANE_HEIGHT + rows.length * ROW_HEIGHT;
  const rowTop = (/** @type {Row} */ row) => top + LANE_HEIGHT - 2 + rowIndex(rows, row) * ROW_HEIGHT;
  if (lane.selected) fillBox(pen, palette.accent, 0, top, width, height, 0.07);
  fillBox(pen, palette.line, 0, top + height - 1, width, 1);

  traceCircle(pen, 18, top + 11, 4);
  fillWith(pen, teamColour(room, identity.team));
  setFont(pen, 12, 600);
  pen.fillStyle = palette.text;
  pen.fillText(fitText(pen, identity.name, GUTTER - 34), 28, top + 12);
  setFont(pen, 11);
  pen.fillStyle = palette.muted;
  pen.fillText(fitText(pen, room.units[identity.unit].name, GUTTER - 34), 28, top + 26);
  for (const row of rows) {
    fillBox(pen, spanColour(row), 17, rowTop(row) + 3, 2, ROW_HEIGHT - 6);
    pen.fillStyle = palette.muted;
    pen.fillText(fitText(pen, spanName(room, row), GUTTER - 32), 28, rowTop(row) + ROW_HEIGHT / 2);
  }

  pen.save();
  pen.beginPath();
  pen.rect(GUTTER, top, width, height);
  pen.clip();
  for (const span of lane.spans) if (span.kind === 'dead') drawSpan(sheet, span, top, height - 1);
  for (const span of lane.spans) {
    if (span.kind === 'dead') continue;
    if (span.kind === 'running') drawSpan(sheet, span, top + 3, 14);
    else if (span.kind !== 'brain') drawSpan(sheet, span, span.kind === 'effect' ? top + 19 + (span.def % 3) * 3 : top + 28 + (span.def % 2) * 3, 2);
    if (lane.selected) drawSpan(sheet, span, rowTop(span) + 2, ROW_HEIGHT - 4);
  }
  // What a cast set off in its own tick would only hide it, but no refusal goes unmarked.
  const foremost = lane.casts.filter((cast, i) => !cast.auto || cast.refused || lane.casts[i - 1]?.tick !== cast.tick);
  drawCasts(sheet, foremost, top + 10, (cast) => castName(room, cast));
  for (const row of rows.filter(({ kind }) => kind === 'running')) {
    drawCasts(sheet, lane.casts.filter((cast) => cast.ability === row.def), rowTop(row) + ROW_HEIGHT / 2, (cast) => cast.refused ?? '');
  }
  pen.restore();
}

/** @param {Row} row */
function spanColour({ kind }) {
  return { brain: palette.good, running: palette.accent, effect: palette.effect, dead: palette.text }[kind] ?? palette.cooldown;
}

/** @param {Sheet} sheet @param {Span} span @param {number} top @param {number} height */
function drawSpan({ pen, room, width, guid, xOf, targets }, span, top, height) {
  const left = Math.max(xOf(span.from), GUTTER - 2), right = Math.min(xOf(span.to), width + 2);
  if (right < left) return;
  const length = Math.max(right - left - 1, 1), thin = height < 4;
  const alpha = span.kind === 'dead' ? 0.09 : thin ? 0.55 : span.kind === 'running' ? 0.16 : 0.35;
  fillBox(pen, spanColour(span), left, top, length, height, span.inhibited ? alpha / 3 : alpha);
  targets.push({ left, right, top, bottom: top + height + 1, span });
  if (thin || span.kind === 'running' || span.kind === 'dead') return;
  if (span.guid === guid) {
    pen.beginPath();
    pen.rect(left + 0.5, top + 0.5, length - 1, height - 1);
    strokeWith(pen, spanColour(span), 1);
  }
  const label = `${spanName(room, span).replace(/^Cooldown\./, '')}${(span.count ?? 0) > 1 ? ` ×${span.count}` : ''}`;
  pen.fillStyle = palette.text;
  if (pen.measureText(label).width < length - 8) pen.fillText(label, left + 4, top + height / 2 + 0.5);
}

/** Refusals go on top. @param {Sheet} sheet @param {Cast[]} casts @param {number} y @param {(cast: Cast) => string} labelOf */
function drawCasts(sheet, casts, y, labelOf) {
  for (const refused of [false, true]) {
    casts.forEach((cast, i) => {
      if (Boolean(cast.refused) === refused) drawCast(sheet, cast, y, labelOf(cast), sheet.xOf(casts[i + 1]?.tick ?? Infinity));
    });
  }
}

/** @param {Sheet} sheet @param {Cast} cast @param {number} y @param {string} label @param {number} limit where the label must end */
function drawCast({ pen, width, guid, xOf, targets }, cast, y, label, limit) {
  const x = xOf(cast.tick);
  if (x < GUTTER - 150 || x > width + 8) return;
  if (cast.guid === guid) {
    traceCircle(pen, x, y, 7.5);
    strokeWith(pen, palette.text, 1.5);
  }
  if (cast.refused) {
    traceCircle(pen, x, y, 5.5);
    fillWith(pen, palette.panel);
    drawCross(pen, palette.bad, x, y, 3.5);
  } else if (cast.stop) {
    fillBox(pen, palette.accent, x - 3, y - 3, 6, 6);
  } else {
    traceCircle(pen, x, y, cast.auto ? 3 : 4);
    if (cast.auto) strokeWith(pen, palette.accent, 1.5);
    else fillWith(pen, palette.accent);
  }
  const space = limit - x - 16;
  const text = space > 30 ? fitText(pen, label, space) : '';
  pen.fillStyle = cast.refused ? palette.bad : palette.text;
  pen.fillText(text, x + 10, y + 0.5);
  targets.push({ left: x - 7, right: x + 8 + (text ? pen.measureText(text).width : 0), top: y - 8, bottom: y + 8, cast });
}
