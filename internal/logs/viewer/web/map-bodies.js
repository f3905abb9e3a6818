// The upper layers of the map: entities, their names, and what lately hit them.
import { drawCross, fillBox, fillWith, fitText, setFont, strokeWith, traceCircle } from './canvas.js';
import { clamp, formatNumber } from './format.js';
import { palette, teamColour } from './palette.js';
/** @import { Track } from './block.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './canvas.js' */
/** @import { Mark, Room } from './types.js' */

/**
 * An entity on the canvas, in pixels. Health is a share of its most. A faint one is not relevant to the selected client.
 * One that is elsewhere is on another floor than the one shown.
 * @typedef {{ track: Track, team: number, x: number, y: number, radius: number, yaw: number, dead: boolean, health?: number,
 *   faint: boolean, elsewhere: boolean, selected: boolean }} Body
 */

export const HIT_SECONDS = 0.8;
// Beyond these, text only hides a crowd.
const MAX_NAMES = 60;
const MAX_HITS = 40;

/** @param {Pen} pen @param {Room} room @param {Body} body */
export function drawBody(pen, room, { track, team, x, y, radius, yaw, dead, health, faint, elsewhere, selected }) {
  const colour = teamColour(room, team);
  if (selected) {
    traceCircle(pen, x, y, radius + 4);
    strokeWith(pen, palette.text, 1.5);
  }
  const alpha = faint ? 0.18 : elsewhere && !selected ? 0.35 : 1;
  pen.globalAlpha = alpha;
  if (dead) {
    drawCross(pen, colour, x, y, radius * 0.65);
  } else {
    // A drop whose tip shows the facing. Players are solid and NPCs hollow.
    const ahead = yaw - Math.PI / 2;
    pen.beginPath();
    pen.arc(x, y, radius, ahead + 0.85, ahead - 0.85);
    pen.lineTo(x + 1.55 * radius * Math.cos(ahead), y + 1.55 * radius * Math.sin(ahead));
    pen.closePath();
    if (track.player) fillWith(pen, colour);
    else strokeWith(pen, colour, 1.5);
    if (health !== undefined && (radius > 4 || selected)) {
      const width = clamp(3.5 * radius, 20, 48), top = y - 1.4 * radius - 6;
      fillBox(pen, palette.wall, x - width / 2, top, width, 3, alpha);
      fillBox(pen, health < 0.3 ? palette.bad : palette.good, x - width / 2, top, width * health, 3, alpha);
    }
  }
  pen.globalAlpha = 1;
}

/**
 * Draws the way that a body has yet to go, with its links dashed.
 * @param {Pen} pen @param {Camera} camera @param {Body} body @param {{ x: number, z: number, link: boolean }[]} waypoints
 */
export function drawRoute(pen, camera, body, waypoints) {
  let { x, y } = body;
  pen.lineCap = 'round';
  for (const waypoint of waypoints) {
    pen.beginPath();
    pen.moveTo(x, y);
    x = camera.screenX(waypoint.x);
    y = camera.screenY(waypoint.z);
    pen.lineTo(x, y);
    pen.setLineDash(waypoint.link ? [2, 5] : []);
    strokeWith(pen, palette.accent, 2);
    traceCircle(pen, x, y, waypoint === waypoints.at(-1) ? 4.5 : 2.5);
    fillWith(pen, palette.accent);
  }
  pen.setLineDash([]);
}

/** Writes text where none is yet. */
export class Labels {
  /** @type {{ x: number, y: number, half: number }[]} */ #placed = [];
  #pen;

  /** @param {Pen} pen */
  constructor(pen) {
    this.#pen = pen;
    pen.textAlign = 'center';
    pen.lineJoin = 'round';
  }

  /** @param {string} text @param {string} colour @param {number} x @param {number[]} heights to try, in order */
  write(text, colour, x, heights) {
    const pen = this.#pen, half = pen.measureText(text).width / 2 + 1;
    const y = heights.find((y) => this.#placed.every((other) => Math.abs(other.y - y) >= 12 || Math.abs(other.x - x) > other.half + half));
    if (y === undefined) return;
    this.#placed.push({ x, y, half });
    pen.strokeStyle = palette.ground;
    pen.lineWidth = 3;
    pen.strokeText(text, x, y);
    pen.fillStyle = colour;
    pen.fillText(text, x, y);
  }
}

/** @param {Pen} pen @param {Labels} labels @param {Body[]} bodies those in view */
export function drawNames(pen, labels, bodies) {
  const players = bodies.filter((body) => body.track.player && !body.faint);
  const others = bodies.filter((body) => !body.track.player && !body.faint);
  const named = new Set([
    ...bodies.filter((body) => body.selected),
    ...(players.length <= MAX_NAMES ? players : []),
    ...(players.length + others.length <= MAX_NAMES ? others : []),
  ]);
  setFont(pen, 11, 500);
  for (const { track, x, y, radius, dead } of named) {
    labels.write(fitText(pen, track.name, 110), track.player && !dead ? palette.text : palette.muted, x, [y + 1.4 * radius + 8, y - 1.4 * radius - 14]);
  }
}

/**
 * Shows changes of health as rising numbers, with a line from whoever caused them.
 * @param {Pen} pen @param {Labels} labels @param {Room} room @param {Map<number, Body>} bodies
 * @param {Mark[]} marks of the last HIT_SECONDS, on entities in view @param {number} tick
 */
export function drawHits(pen, labels, room, bodies, marks, tick) {
  setFont(pen, 12, 700);
  for (const { entity, other, value = 0, critical, text, tick: when } of marks.slice(-MAX_HITS).reverse()) {
    const body = bodies.get(entity), source = bodies.get(other ?? 0);
    // Regeneration would keep a number over every head.
    if (!body || body.faint || (source === body && value > 0 && value < 5) || text === 'Chance') continue;
    const age = (tick - when) / (HIT_SECONDS * room.tickRate);
    const colour = text ? palette.muted : value < 0 ? palette.bad : palette.good;
    if (source && source !== body && age < 0.5) {
      pen.globalAlpha = 0.5 - age;
      pen.beginPath();
      pen.moveTo(source.x, source.y);
      pen.lineTo(body.x, body.y);
      strokeWith(pen, colour, 1.5);
    }
    pen.globalAlpha = Math.min(1, 2.5 * (1 - age));
    const y = body.y - 1.4 * body.radius - 15 - 14 * age;
    labels.write(text ?? `${value < 0 ? '−' : '+'}${formatNumber(Math.abs(value), 1)}${critical ? '!' : ''}`, colour, body.x, [y, y - 13, y - 26]);
  }
  pen.globalAlpha = 1;
}
