import { palette } from './palette.js';

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Clears a canvas and matches it to the screen's pixels. The pen works in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function beginDrawing(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const across = Math.round(width * devicePixelRatio), down = Math.round(height * devicePixelRatio);
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {Pen} */ (canvas.getContext('2d'));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = 'middle';
  setFont(pen, 11);
  return { pen, width, height };
}

/** @param {Pen} pen @param {number} size */
export function setFont(pen, size, weight = 400) {
  pen.font = `${weight} ${size}px Inter, system-ui, sans-serif`;
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height */
export function fillBox(pen, colour, x, y, width, height, alpha = 1) {
  pen.globalAlpha = alpha;
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
export function traceCircle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {Pen | OffscreenCanvasRenderingContext2D} pen @param {string} colour @param {number} width */
export function strokeWith(pen, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @param {Pen} pen @param {string} colour */
export function fillWith(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} reach */
export function drawCross(pen, colour, x, y, reach) {
  pen.beginPath();
  pen.moveTo(x - reach, y - reach);
  pen.lineTo(x + reach, y + reach);
  pen.moveTo(x + reach, y - reach);
  pen.lineTo(x - reach, y + reach);
  strokeWith(pen, colour, 2);
}

/** Marks time that was not recorded. @param {Pen} pen @param {number} left @param {number} right @param {number} height */
export function drawHatch(pen, left, right, height) {
  pen.save();
  pen.beginPath();
  pen.rect(left, 0, Math.max(right - left, 3), height);
  pen.clip();
  pen.beginPath();
  for (let x = left - height; x < right + 3; x += 7) {
    pen.moveTo(x, height);
    pen.lineTo(x + height, 0);
  }
  pen.globalAlpha = 0.5;
  strokeWith(pen, palette.muted, 1);
  pen.restore();
}

/** Shortens text to a width in the pen's font. @param {Pen} pen @param {string} text @param {number} width */
export function fitText(pen, text, width) {
  const full = pen.measureText(text).width;
  if (full <= width) return text;
  const letters = [...text];
  letters.length = Math.max(0, Math.floor((letters.length * width) / full));
  while (letters.length > 0 && pen.measureText(`${letters.join('')}…`).width > width) letters.pop();
  return letters.length > 0 ? `${letters.join('')}…` : '';
}

/** The least of 1, 2, 5, 10, 20… and their tenths that is no less than a value. @param {number} value */
export function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}
