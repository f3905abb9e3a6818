import { byId } from './dom.js';
import { clamp } from './format.js';
import { laneOrder } from './lanes.js';
/** @import { Recording } from './recording.js' */
/** @import { State } from './state.js' */

/** The keyboard. The dialog in index.html lists the same keys. @param {State} state */
export function startKeys(state) {
  const help = byId('help', HTMLDialogElement);
  byId('help-open').onclick = () => help.showModal();
  // Space must go on meaning "play" after a click on a button.
  addEventListener('click', ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) /** @type {HTMLElement | null} */ (target.closest('button, summary'))?.blur();
  });
  addEventListener('keydown', (event) => {
    const { recording } = state, { target } = event;
    if (!recording || document.querySelector('dialog[open]') || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof Element && target.matches(event.key === ' ' ? 'input, select, button, summary' : 'input, select')) return;
    const stride = event.shiftKey ? recording.room.tickRate : 1, direction = event.shiftKey ? -1 : 1;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const actions = {
      ' ': () => state.togglePlay(),
      arrowleft: () => state.seek(state.tick - stride),
      arrowright: () => state.seek(state.tick + stride),
      arrowup: () => selectNeighbour(state, recording, -1),
      arrowdown: () => selectNeighbour(state, recording, 1),
      home: () => state.seek(recording.first),
      end: () => state.toEnd(),
      c: () => openNextCast(state, recording, direction, false),
      r: () => openNextCast(state, recording, direction, true),
      '+': () => state.zoom(1 / 2),
      '=': () => state.zoom(1 / 2),
      '-': () => state.zoom(2),
      f: () => byId('map-fit').click(),
      '/': () => byId('find-text', HTMLInputElement).select(),
      '?': () => help.showModal(),
      escape: () => (state.guid ? state.explain('') : state.select(0)),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {State} state @param {Recording} recording @param {number} step */
function selectNeighbour(state, recording, step) {
  const ids = laneOrder(recording).map(({ id }) => id);
  state.select(ids[clamp(ids.indexOf(state.selected) + step, 0, ids.length - 1)] ?? 0);
}

/** @param {State} state @param {Recording} recording @param {1 | -1} direction @param {boolean} onlyRefused */
async function openNextCast(state, recording, direction, onlyRefused) {
  const { tick, guid, selected } = state;
  const cast = await recording.nextCast(tick, guid, direction,
    ({ entity, refused }) => (!selected || entity === selected) && (!onlyRefused || Boolean(refused)));
  if (cast && state.recording === recording) state.openCast(cast);
}
