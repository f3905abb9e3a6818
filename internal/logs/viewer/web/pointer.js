import { byId, element } from './dom.js';

const DRAG_PIXELS = 4;

/**
 * Places are in CSS pixels from the target's corner.
 * @typedef {object} Gestures
 * @property {(x: number, y: number) => void} [press]
 * @property {(x: number, y: number, dx: number, dy: number) => void} [drag]
 * @property {(x: number, y: number) => void} [click]
 * @property {(x: number, y: number) => string[] | undefined} [hover] gives a tooltip's lines, if a click would do something
 */

/** Tells clicks from drags. @param {HTMLElement} target @param {Gestures} gestures */
export function onPointer(target, gestures) {
  /** @type {{ x: number, y: number, dragging: boolean } | undefined} */
  let held;
  target.onpointerdown = (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    held = { x: event.clientX, y: event.clientY, dragging: false };
    gestures.press?.(event.offsetX, event.offsetY);
  };
  target.onpointermove = (event) => {
    const lines = held ? undefined : gestures.hover?.(event.offsetX, event.offsetY);
    showTooltip(lines, event);
    target.style.cursor = lines ? 'pointer' : '';
    if (!held) return;
    const dx = event.clientX - held.x, dy = event.clientY - held.y;
    if (!held.dragging && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    held = { x: event.clientX, y: event.clientY, dragging: true };
    gestures.drag?.(event.offsetX, event.offsetY, dx, dy);
  };
  target.onpointerup = (event) => {
    if (held && !held.dragging) gestures.click?.(event.offsetX, event.offsetY);
    held = undefined;
  };
  target.onpointercancel = target.onpointerleave = (event) => {
    held = undefined;
    showTooltip(undefined, event);
  };
}

/** How much a turn of the wheel widens a view. @param {WheelEvent} event */
export function wheelFactor(event) {
  return Math.exp(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.002 : 0.06));
}

/** @param {string[] | undefined} lines @param {PointerEvent} event */
function showTooltip(lines, { clientX, clientY }) {
  const tooltip = byId('tooltip');
  tooltip.hidden = !lines;
  if (!lines) return;
  tooltip.replaceChildren(...lines.filter(Boolean).map((line) => element('div', '', line)));
  tooltip.style.left = `${Math.min(clientX + 12, innerWidth - tooltip.offsetWidth - 8)}px`;
  tooltip.style.top = `${Math.max(clientY - tooltip.offsetHeight - 10, 4)}px`;
}
