// The map's part of an explanation: the shapes that the cast tested, and where it saw those that it hit or missed.
import { strokeWith, traceCircle } from './canvas.js';
import { HIT_SECONDS } from './map-bodies.js';
import { outlineOf } from './map-ground.js';
import { palette } from './palette.js';
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './canvas.js' */
/** @import { Body } from './map-bodies.js' */
/** @import { Explanation, Room, Step } from './types.js' */

/**
 * @param {Step[]} steps @param {number} parentTick
 * @returns {(Step & { tick: number })[]} the steps that place a shape
 */
function shapeSteps(steps, parentTick) {
  return steps.flatMap((step) => {
    const tick = step.tick ?? parentTick, within = shapeSteps(step.steps ?? [], tick);
    return step.kind === 'shape' && step.numbers?.x !== undefined ? [{ ...step, tick }, ...within] : within;
  });
}

/**
 * Draws the latest test, for as long as its hits are shown.
 * @param {Pen} pen @param {Camera} camera @param {Room} room @param {Map<number, Body>} bodies
 * @param {Explanation} explanation @param {number} tick
 */
export function drawExplained(pen, camera, room, bodies, explanation, tick) {
  const recent = shapeSteps(explanation.steps ?? [], explanation.tick)
    .filter((step) => step.tick <= tick && step.tick > tick - HIT_SECONDS * room.tickRate);
  const latest = Math.max(...recent.map((step) => step.tick));
  for (const { numbers = {}, steps = [] } of recent.filter((step) => step.tick === latest)) {
    const { x, z, dirX, dirZ, radius = 0, angle = 0, length = 0, width = 0 } = numbers;
    const kind = width ? 'box' : length ? 'ray' : angle ? 'cone' : 'sphere';
    const outline = outlineOf(camera, { kind, radius, angle, length, width }, { x, z, yaw: Math.atan2(dirX, dirZ) });
    pen.save();
    pen.globalAlpha = 0.07;
    pen.fillStyle = pen.strokeStyle = palette.text;
    pen.fill(outline);
    pen.globalAlpha = 0.8;
    pen.lineWidth = 1;
    pen.setLineDash([4, 3]);
    pen.stroke(outline);
    pen.restore();
    for (const step of steps) drawSeen(pen, camera, step, bodies.get(step.entity ?? 0));
  }
}

/** A ring where the test saw a body, tied to where it is. @param {Pen} pen @param {Camera} camera @param {Step} step @param {Body} [body] */
function drawSeen(pen, camera, { kind, numbers }, body) {
  if (!body || numbers?.x === undefined) return;
  const x = camera.screenX(numbers.x), y = camera.screenY(numbers.z), colour = kind === 'hit' ? palette.good : palette.warn;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(body.x, body.y);
  strokeWith(pen, colour, 1);
  traceCircle(pen, x, y, body.radius);
  strokeWith(pen, colour, 1.5);
}
