import { messageOf } from './format.js';
/** @import { LevelData } from './types.js' */

// A few stray polygons far above or below must not take the whole range of shades.
const STRAY_SHARE = 0.02;
const LOADING_LEVEL = 'Loading the level…';

/** A scene's ground and solids, ready to draw. The lists are those of LevelData, with absolute numbers in units. */
export class Level {
  /** The least and the greatest x, y and z. */
  least = [Infinity, Infinity, Infinity];
  most = [-Infinity, -Infinity, -Infinity];

  /** @param {LevelData} data */
  constructor(data) {
    const units = (/** @type {number[]} */ list, /** @type {number} */ stride) => runningSums(list, stride).map((each) => each / 100);
    this.vertices = units(data.vertices ?? [], 3);
    this.triangles = Uint32Array.from(runningSums(data.triangles ?? [], 1));
    this.links = units(data.links ?? [], 3);
    this.outline = units(data.outline ?? [], 3);
    for (const points of [this.vertices, this.outline]) {
      points.forEach((value, i) => {
        this.least[i % 3] = Math.min(this.least[i % 3], value);
        this.most[i % 3] = Math.max(this.most[i % 3], value);
      });
    }
    const heights = this.vertices.filter((_, i) => i % 3 === 1).sort(), stray = Math.floor(heights.length * STRAY_SHARE);
    /** The heights of the first and the last shade. */
    this.low = heights[stray] ?? Infinity;
    this.high = heights[heights.length - 1 - stray] ?? -Infinity;
  }
}

/** @param {number[]} differences each from the one `stride` places back @param {number} stride */
function runningSums(differences, stride) {
  const sums = Float64Array.from(differences);
  for (let i = stride; i < sums.length; i++) sums[i] += sums[i - stride];
  return sums;
}

/** Loads each level once, when it is first wanted. */
export class LevelStore {
  /** By hash. A text stands for one that is on its way, or says why it did not come. @type {Map<string, Level | string>} */
  #levels = new Map();
  #load;
  #loaded;

  /** @param {(hash: string) => Promise<LevelData>} load @param {() => void} loaded */
  constructor(load, loaded) {
    this.#load = load;
    this.#loaded = loaded;
  }

  /** @param {string} hash @returns {Level | string} the level, or a sentence in its place */
  get(hash) {
    if (!this.#levels.has(hash)) {
      this.#levels.set(hash, LOADING_LEVEL);
      this.#load(hash)
        .then((data) => new Level(data), (error) => `The level cannot be shown (${messageOf(error)}).`)
        .then((level) => this.#levels.set(hash, level))
        .then(this.#loaded);
    }
    return this.#levels.get(hash) ?? '';
  }

  /** Lets those that did not come be asked for again. */
  forgetFailures() {
    for (const [hash, level] of this.#levels) {
      if (typeof level === 'string' && level !== LOADING_LEVEL) this.#levels.delete(hash);
    }
  }
}
