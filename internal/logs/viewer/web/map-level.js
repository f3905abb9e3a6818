// The lowest layer of the map: the ground, the outline of the solids, and links.
import { strokeWith } from './canvas.js';
import { channelsOf, palette } from './palette.js';
import { Relief } from './relief.js';
/** @import { Camera } from './camera.js' */
/** @import { Level } from './level.js' */
/** @import { Viewport } from './relief.js' */

// While the camera or the ceiling keeps moving, the last picture is stretched, and a new one takes this share of the time.
const PAINTING_SHARE = 0.1;
const LONGEST_REST_MS = 1000;
const MAX_PICTURE_PIXELS = 2e6;
// A canvas strokes many short paths much faster than one long one.
const LINES_PER_STROKE = 200;
// Something this far from the floor that is shown at its place is on another.
const FLOOR_GAP = 1.5;

/** Keeps a picture of the levels, so that a frame costs the same however large they are. */
export class LevelLayer {
  #picture = new OffscreenCanvas(1, 1);
  /** @type {Relief | undefined} */ #relief;
  /** What the picture is of. @type {Level[]} */ #levels = [];
  #settings = '';
  #restUntil = 0;
  #timer = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Level[]} levels @param {number} ceiling */
  draw(pen, camera, levels, ceiling) {
    const sameLevels = levels.length === this.#levels.length && levels.every((level, i) => level === this.#levels[i]);
    this.#levels = levels;
    if (!sameLevels) this.#relief = undefined;
    if (levels.length === 0) return;
    const view = viewportOf(camera), settings = JSON.stringify([view, ceiling, palette.low]);
    const rest = this.#restUntil - performance.now();
    clearTimeout(this.#timer);
    if (!this.#relief || (settings !== this.#settings && rest <= 0)) {
      this.#relief = this.#paint(view, ceiling);
      this.#settings = settings;
    } else if (settings !== this.#settings) {
      this.#timer = window.setTimeout(this.#redraw, rest);
    }
    const { left, top, width, height, scale } = this.#relief.view, stretch = camera.scale / scale;
    // On whole pixels a fresh picture is copied, which is quicker and sharper than resampling it.
    const snap = (/** @type {number} */ length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
    pen.drawImage(this.#picture, snap(camera.screenX(left)), snap(camera.screenY(top)), snap(width * stretch), snap(height * stretch));
  }

  /** The height of the floor that is shown at a place, or NaN. @param {number} x @param {number} z */
  floorAt(x, z) {
    return this.#relief?.heightAt(x, z) ?? NaN;
  }

  /** Whether a point is under the floor that is shown, or on one that was cut away. @param {{ x: number, y: number, z: number }} point */
  hides({ x, y, z }) {
    const floor = this.floorAt(x, z), ceiling = this.#relief?.ceiling ?? Infinity;
    return y < floor - FLOOR_GAP || (y > ceiling && y > floor + FLOOR_GAP);
  }

  /** @param {Viewport} view @param {number} ceiling */
  #paint(view, ceiling) {
    const began = performance.now(), levels = this.#levels, relief = new Relief(view, levels, ceiling);
    Object.assign(this.#picture, { width: view.width, height: view.height });
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (this.#picture.getContext('2d', { willReadFrequently: true }));
    const { low, high } = shadedRange(levels);
    pen.putImageData(relief.paint({ height: low, colour: channelsOf(palette.low) }, { height: high, colour: channelsOf(palette.high) }), 0, 0);
    for (const level of levels) drawOutline(pen, relief, level.outline);
    for (const level of levels) drawLinks(pen, relief, level.links);
    pen.getImageData(0, 0, 1, 1); // which makes the canvas do its work now, where it is timed
    const now = performance.now();
    this.#restUntil = now + Math.min((now - began) / PAINTING_SHARE, LONGEST_REST_MS);
    return relief;
  }
}

/** The heights of the first and the last shade. @param {Level[]} levels */
export function shadedRange(levels) {
  return { low: Math.min(...levels.map((level) => level.low)), high: Math.max(...levels.map((level) => level.high)) };
}

/** @param {Camera} camera @returns {Viewport} */
function viewportOf({ x, z, width, height, scale }) {
  const sharpness = Math.min(devicePixelRatio, Math.sqrt(MAX_PICTURE_PIXELS / (width * height)));
  return {
    left: x - width / 2 / scale,
    top: z + height / 2 / scale,
    width: Math.max(Math.round(width * sharpness), 1),
    height: Math.max(Math.round(height * sharpness), 1),
    scale: scale * sharpness,
  };
}

/**
 * Visits the lines that may be in view, with their ends in pixels.
 * @param {Viewport} view @param {Float64Array} lines pairs of points
 * @param {(x1: number, y1: number, x2: number, y2: number, i: number) => void} visit i is the line's place in the list
 */
function eachLine({ left, top, width, height, scale }, lines, visit) {
  for (let i = 0; i < lines.length; i += 6) {
    const x1 = (lines[i] - left) * scale, y1 = (top - lines[i + 2]) * scale;
    const x2 = (lines[i + 3] - left) * scale, y2 = (top - lines[i + 5]) * scale;
    const outside = Math.max(x1, x2) < 0 || Math.min(x1, x2) > width || Math.max(y1, y2) < 0 || Math.min(y1, y2) > height;
    if (!outside) visit(x1, y1, x2, y2, i);
  }
}

/** Leaves out the faces above the ceiling, and those under the floor. @param {OffscreenCanvasRenderingContext2D} pen @param {Relief} relief @param {Float64Array} outline */
function drawOutline(pen, relief, outline) {
  let count = 0;
  pen.lineCap = 'square';
  pen.beginPath();
  eachLine(relief.view, outline, (x1, y1, x2, y2, i) => {
    const bottom = outline[i + 1], top = outline[i + 4];
    const floor = relief.heightAt((outline[i] + outline[i + 3]) / 2, (outline[i + 2] + outline[i + 5]) / 2);
    if (bottom > relief.ceiling || top < floor - FLOOR_GAP) return;
    pen.moveTo(x1, y1);
    pen.lineTo(x2, y2);
    count++;
    if (count % LINES_PER_STROKE !== 0) return;
    strokeWith(pen, palette.solid, 1);
    pen.beginPath();
  });
  strokeWith(pen, palette.solid, 1);
}

/** An arrow for each, unless it is all above the ceiling. @param {OffscreenCanvasRenderingContext2D} pen @param {Relief} relief @param {Float64Array} links */
function drawLinks(pen, relief, links) {
  eachLine(relief.view, links, (x1, y1, x2, y2, i) => {
    if (Math.min(links[i + 1], links[i + 4]) > relief.ceiling) return;
    const back = Math.atan2(y1 - y2, x1 - x2), barb = Math.min(Math.max(relief.view.scale / 3, 3), 8);
    pen.beginPath();
    pen.moveTo(x1, y1);
    pen.lineTo(x2, y2);
    pen.moveTo(x2 + barb * Math.cos(back - 0.5), y2 + barb * Math.sin(back - 0.5));
    pen.lineTo(x2, y2);
    pen.lineTo(x2 + barb * Math.cos(back + 0.5), y2 + barb * Math.sin(back + 0.5));
    strokeWith(pen, palette.effect, 2);
  });
}
