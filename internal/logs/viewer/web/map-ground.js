// The lower layers of the map: the grid, walls, areas and projectiles.
import { covers, poseAt } from './block.js';
import { fillBox, fillWith, roundStep, strokeWith, traceCircle } from './canvas.js';
import { formatNumber } from './format.js';
import { palette, teamColour } from './palette.js';
/** @import { Block } from './block.js' */
/** @import { Camera } from './camera.js' */
/** @import { Pen } from './canvas.js' */
/** @import { Room, Shape, Thing, Wall } from './types.js' */

const TRAIL_SECONDS = 0.15;

/** @param {Camera} camera */
function gridStep(camera) {
  return roundStep(36 / camera.scale);
}

/** @param {Pen} pen @param {Camera} camera */
export function drawGrid(pen, camera) {
  const step = gridStep(camera) * camera.scale;
  for (let x = camera.screenX(0) % step; x < camera.width; x += step) fillBox(pen, palette.grid, Math.round(x), 0, 1, camera.height);
  for (let y = camera.screenY(0) % step; y < camera.height; y += step) fillBox(pen, palette.grid, 0, Math.round(y), camera.width, 1);
}

/** @param {Pen} pen @param {Camera} camera */
export function drawScale(pen, camera) {
  const step = gridStep(camera);
  fillBox(pen, palette.muted, 12, camera.height - 11, step * camera.scale, 1);
  pen.textAlign = 'left';
  pen.fillText(`${formatNumber(step, 3)} m`, 12, camera.height - 20);
  pen.textAlign = 'right';
  pen.fillText('z ↑  x →', camera.width - 10, camera.height - 14);
}

/** Fades those that are above the ceiling. @param {Pen} pen @param {Camera} camera @param {Wall[]} walls @param {string} colour @param {number} ceiling */
export function drawWalls(pen, camera, walls, colour, ceiling) {
  pen.lineJoin = pen.lineCap = 'round';
  for (const { points, radius, bottom } of walls) {
    pen.globalAlpha = bottom > ceiling ? 0.15 : 1;
    const [x, z] = points[0];
    traceCircle(pen, camera.screenX(x), camera.screenY(z), radius * camera.scale);
    fillWith(pen, colour);
    pen.beginPath();
    for (const [x, z] of points) pen.lineTo(camera.screenX(x), camera.screenY(z));
    pen.closePath();
    pen.fill();
    strokeWith(pen, colour, Math.max(2 * radius * camera.scale, 1));
  }
  pen.globalAlpha = 1;
}

/** The walls of entities and areas that stand, where they are. @param {Room} room @param {Block} block @param {number} tick @returns {Wall[]} */
export function barriersAt(room, block, tick) {
  return block.barriers.filter((barrier) => covers(barrier, tick)).flatMap(({ entity = 0, object = 0 }) => {
    const track = block.tracks.get(entity), thing = block.things.get(object);
    const wall = track ? room.units[track.unit].wall : thing && room.objects[thing.def].wall, path = (track ?? thing)?.path;
    if (!wall || !path) return [];
    const { x, y, z, yaw } = poseAt(path, tick), sin = Math.sin(yaw), cos = Math.cos(yaw);
    /** @type {Wall['points']} */
    const points = wall.points.map(([right, ahead]) => [x + right * cos + ahead * sin, z - right * sin + ahead * cos]);
    return { points, radius: wall.radius, bottom: y + wall.bottom };
  });
}

/** In pixels. @param {Camera} camera @param {Omit<Shape, 'name'>} shape @param {{ x: number, z: number, yaw: number }} pose */
export function outlineOf(camera, shape, { x, z, yaw }) {
  const { scale } = camera, path = new Path2D(); // with forward along +x
  const radius = Math.max(shape.radius * scale, shape.kind === 'projectile' ? 3 : 1), length = shape.length * scale;
  if (shape.kind === 'box') {
    path.rect(0, (-shape.width * scale) / 2, length, shape.width * scale);
  } else if (shape.kind === 'ray') {
    path.roundRect(-radius, -radius, length + 2 * radius, 2 * radius, radius);
  } else {
    const half = shape.kind === 'cone' ? (shape.angle * Math.PI) / 360 : Math.PI;
    if (half < Math.PI) path.moveTo(0, 0);
    path.arc(0, 0, radius, -half, half);
    path.closePath();
  }
  const placed = new Path2D();
  placed.addPath(path, new DOMMatrix().translateSelf(camera.screenX(x), camera.screenY(z)).rotateSelf((yaw * 180) / Math.PI - 90));
  return placed;
}

/**
 * @param {Pen} pen @param {Camera} camera @param {Room} room @param {Thing} thing @param {number} tick
 * @param {boolean} explained
 * @returns {(x: number, y: number) => boolean} whether it covers a pixel
 */
export function drawThing(pen, camera, room, thing, tick, explained) {
  const shape = thing.shape ?? room.objects[thing.def], colour = teamColour(room, thing.team);
  const pose = poseAt(thing.path, tick);
  const x = camera.screenX(pose.x), y = camera.screenY(pose.z);
  const flies = shape.kind === 'projectile';
  if (flies) {
    const tail = poseAt(thing.path, tick - TRAIL_SECONDS * room.tickRate);
    pen.beginPath();
    pen.moveTo(camera.screenX(tail.x), camera.screenY(tail.z));
    pen.lineTo(x, y);
    pen.globalAlpha = 0.3;
    strokeWith(pen, colour, Math.max(shape.radius * camera.scale, 2));
  }
  const outline = outlineOf(camera, shape, pose);
  pen.fillStyle = colour;
  pen.globalAlpha = flies ? 0.6 : 0.13;
  pen.fill(outline);
  pen.globalAlpha = explained ? 1 : 0.7;
  pen.strokeStyle = explained ? palette.text : colour;
  pen.lineWidth = explained ? 1.5 : 1;
  pen.stroke(outline);
  pen.globalAlpha = 1;
  return (atX, atY) =>
    Math.hypot(atX - x, atY - y) < 7 || pen.isPointInPath(outline, atX * devicePixelRatio, atY * devicePixelRatio);
}
