// The ground as a picture. A canvas fills triangles slowly, leaves seams between them and cannot choose among floors,
// so this keeps a height for each pixel and does its own filling.
import { clamp } from './format.js';
/** @import { Level } from './level.js' */

/**
 * A part of the map: the place of its top left corner, its size in pixels, and pixels to a unit.
 * @typedef {{ left: number, top: number, width: number, height: number, scale: number }} Viewport
 */

// Neighbouring pixels whose heights differ by this, and by more than a walkable slope explains, are on different floors.
const LEDGE = 0.5;
const STEEPEST_SLOPE = 2;
const CUT_AWAY_ALPHA = 70;

/** For each pixel, the highest floor that is not above a ceiling, or else the lowest. */
export class Relief {
  /** @param {Viewport} view @param {Level[]} levels @param {number} ceiling */
  constructor(view, levels, ceiling) {
    this.view = view;
    this.ceiling = ceiling;
    /** NaN where there is no ground. */
    this.heights = new Float32Array(view.width * view.height).fill(NaN);
    /** How squarely the light falls, about 1. */
    this.lights = new Float32Array(this.heights.length);
    for (const level of levels) this.#add(level);
  }

  /** @param {number} x @param {number} z */
  heightAt(x, z) {
    const { left, top, width, height, scale } = this.view;
    const column = Math.floor((x - left) * scale), row = Math.floor((top - z) * scale);
    return column >= 0 && column < width && row >= 0 && row < height ? this.heights[row * width + column] : NaN;
  }

  /** @param {Level} level */
  #add({ vertices, triangles }) {
    const { left, top, scale } = this.view;
    // Pixels have their middles at whole numbers here.
    const points = new Float64Array(vertices.length);
    for (let i = 0; i < points.length; i += 3) {
      points[i] = (vertices[i] - left) * scale - 0.5;
      points[i + 1] = vertices[i + 1];
      points[i + 2] = (top - vertices[i + 2]) * scale - 0.5;
    }
    for (let i = 0; i < triangles.length; i += 3) this.#fill(points, 3 * triangles[i], 3 * triangles[i + 1], 3 * triangles[i + 2]);
  }

  /** @param {Float64Array} p columns, heights and rows @param {number} a @param {number} b @param {number} c places in it */
  #fill(p, a, b, c) {
    const { view, heights, lights, ceiling } = this;
    if (p[a + 2] > p[b + 2]) [a, b] = [b, a];
    if (p[b + 2] > p[c + 2]) [b, c] = [c, b];
    if (p[a + 2] > p[b + 2]) [a, b] = [b, a];
    const firstRow = Math.max(Math.ceil(p[a + 2]), 0), endRow = Math.min(Math.ceil(p[c + 2]), view.height);
    const bx = p[b] - p[a], by = p[b + 1] - p[a + 1], bz = p[b + 2] - p[a + 2];
    const cx = p[c] - p[a], cy = p[c + 1] - p[a + 1], cz = p[c + 2] - p[a + 2];
    const area = bx * cz - cx * bz;
    if (firstRow >= endRow || area === 0) return;
    const risePerColumn = (by * cz - cy * bz) / area, risePerRow = (cy * bx - by * cx) / area;
    const light = 1 + 0.1 * clamp((risePerColumn + risePerRow) * view.scale, -1, 1); // from the top left
    for (let row = firstRow; row < endRow; row++) {
      const long = columnAt(p, a, c, row), short = row < p[b + 2] ? columnAt(p, a, b, row) : columnAt(p, b, c, row);
      const first = Math.max(Math.ceil(Math.min(long, short)), 0), end = Math.min(Math.ceil(Math.max(long, short)), view.width);
      const atColumnZero = p[a + 1] + (row - p[a + 2]) * risePerRow - p[a] * risePerColumn;
      for (let column = first; column < end; column++) {
        const i = row * view.width + column, height = atColumnZero + column * risePerColumn, old = heights[i];
        const hidden = height <= ceiling ? old > height && old <= ceiling : old < height;
        if (hidden) continue;
        heights[i] = height;
        lights[i] = light;
      }
    }
  }

  /**
   * Shades by height, darkens edges, and fades what is above the ceiling.
   * @param {{ height: number, colour: number[] }} low @param {{ height: number, colour: number[] }} high
   */
  paint(low, high) {
    const { view: { width, height, scale }, heights, lights, ceiling } = this;
    const image = new ImageData(width, height), { data } = image;
    const ledge = LEDGE + STEEPEST_SLOPE / scale, range = Math.max(high.height - low.height, 1);
    const continues = (/** @type {number} */ y, /** @type {number} */ i) => Math.abs(heights[i] - y) < ledge;
    for (let i = 0; i < heights.length; i++) {
      const y = heights[i];
      if (Number.isNaN(y)) continue;
      const inside = continues(y, i - 1) && continues(y, i + 1) && continues(y, i - width) && continues(y, i + width);
      const share = clamp((y - low.height) / range, 0, 1), light = inside ? lights[i] : 0.78;
      for (let k = 0; k < 3; k++) data[4 * i + k] = (low.colour[k] + share * (high.colour[k] - low.colour[k])) * light;
      data[4 * i + 3] = y > ceiling ? CUT_AWAY_ALPHA : 255;
    }
    return image;
  }
}

/** Where an edge crosses a row. @param {Float64Array} p @param {number} from @param {number} to @param {number} row */
function columnAt(p, from, to, row) {
  return p[from] + ((p[to] - p[from]) * (row - p[from + 2])) / (p[to + 2] - p[from + 2]);
}
