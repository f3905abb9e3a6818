import { clamp } from './format.js';

const FIT_MARGIN_PIXELS = 14;

/** Maps the ground to the canvas: x to the right and z up, as in Unity's top view. */
export class Camera {
  x = 0;
  z = 0;
  /** Pixels to a unit. */
  scale = 10;
  width = 0;
  height = 0;
  /** Until the user moves it, the camera keeps all that it has been shown in view. */
  #fitting = true;
  #bounds = emptyBounds();

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} z */
  screenY(z) {
    return (this.z - z) * this.scale + this.height / 2;
  }

  /** The place that a pixel shows. @param {number} x @param {number} y */
  placeAt(x, y) {
    return { x: this.x + (x - this.width / 2) / this.scale, z: this.z - (y - this.height / 2) / this.scale };
  }

  refit() {
    this.#fitting = true;
    this.#bounds = emptyBounds();
  }

  /** @param {number} x @param {number} z @param {number} radius */
  include(x, z, radius) {
    const bounds = this.#bounds;
    bounds.left = Math.min(bounds.left, x - radius);
    bounds.right = Math.max(bounds.right, x + radius);
    bounds.bottom = Math.min(bounds.bottom, z - radius);
    bounds.top = Math.max(bounds.top, z + radius);
  }

  /** @param {number} width @param {number} height */
  frame(width, height) {
    this.width = width;
    this.height = height;
    const { left, right, bottom, top } = this.#bounds;
    if (!this.#fitting || left > right) return;
    this.x = (left + right) / 2;
    this.z = (bottom + top) / 2;
    const margins = 2 * FIT_MARGIN_PIXELS;
    this.scale = clamp(Math.min((width - margins) / (right - left), (height - margins) / (top - bottom)), 0.001, 60);
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    this.#fitting = false;
    this.x -= dx / this.scale;
    this.z += dy / this.scale;
  }

  /** Keeps a pixel in place. @param {number} factor above 1 shows more */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.scale = clamp(this.scale / factor, 0.001, 1000);
    this.pan(x - this.width / 2, y - this.height / 2);
  }
}

function emptyBounds() {
  return { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
}
