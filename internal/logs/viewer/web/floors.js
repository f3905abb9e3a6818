import { byId, setText } from './dom.js';
import { shadedRange } from './map-level.js';
/** @import { Level } from './level.js' */

// The ceiling follows the selected entity this far above its feet, which is under any floor that it can walk beneath.
const HEADROOM = 1.5;
// A level that rises less than this has one floor.
const LEAST_RISE = 2;

/** The slider that cuts away upper floors. It follows the selected entity, until it is dragged or another is selected. */
export class Floors {
  #slider = byId('ceiling', HTMLInputElement);
  /** What it was dragged to. @type {number | undefined} */ #chosen;
  #selected = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    const slider = this.#slider;
    slider.oninput = () => {
      this.#chosen = slider.value === slider.max ? Infinity : slider.valueAsNumber;
      changed();
    };
    slider.onpointerup = () => slider.blur(); // so that the page's keys go on working
  }

  /**
   * @param {Level[]} levels @param {number} selected @param {number} [feet] the selected entity's height, if it is there
   * @returns {number} the height above which floors are cut away, which may be infinite
   */
  update(levels, selected, feet) {
    if (selected !== this.#selected) this.#chosen = undefined;
    this.#selected = selected;
    const least = Math.floor(Math.min(...levels.map((level) => level.least[1])));
    const most = Math.ceil(Math.max(...levels.map((level) => level.most[1])));
    const several = most - least >= LEAST_RISE;
    byId('floors').hidden = !several;
    if (!several) return Infinity;

    // Whole steps spare a new picture in every frame on a slope.
    const following = feet === undefined ? Infinity : Math.floor(2 * (feet + HEADROOM)) / 2;
    const wanted = this.#chosen ?? following, ceiling = wanted < most ? wanted : Infinity;
    Object.assign(this.#slider, { min: least, max: most, value: Math.min(ceiling, most) });
    setText(byId('ceiling-text'), ceiling === Infinity ? 'All' : `y ≤ ${ceiling}`);
    // The slider is also the key to the shades.
    const { low, high } = shadedRange(levels);
    this.#slider.style.setProperty('--low-at', `${(100 * (low - least)) / (most - least)}%`);
    this.#slider.style.setProperty('--high-at', `${(100 * (high - least)) / (most - least)}%`);
    return ceiling;
  }
}
