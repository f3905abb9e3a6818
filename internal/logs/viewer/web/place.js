// The URL's fragment holds the user's place, so that a link or a reload leads back to it.
/** @import { State } from './state.js' */

// Browsers limit how often a page may rewrite its URL.
const SAVE_MS = 250;
let saveTimer = 0;

/** @param {string} url */
export function readPlace(url) {
  return new URLSearchParams(new URL(url).hash.slice(1));
}

/** @param {State} state @param {URLSearchParams} place */
export function goToPlace(state, place) {
  const [tick, span, entity] = ['tick', 'span', 'entity'].map((name) => parseInt(place.get(name) ?? '', 10));
  const guid = place.get('cast')?.toLowerCase() ?? '';
  if (span > 0) state.zoom(span / state.span);
  state.select(entity || 0);
  // A live page has no past to go to.
  if (state.live) return;
  if (Number.isFinite(tick)) {
    state.seek(tick);
    state.pan(state.tick - state.span / 2);
    state.explain(guid, tick);
  } else {
    state.pan(state.from - state.span);
    state.reveal(guid);
  }
}

/** @param {State} state */
export function savePlaceSoon(state) {
  saveTimer ||= window.setTimeout(() => {
    saveTimer = 0;
    const place = new URLSearchParams();
    if (state.live) place.set('room', state.roomName);
    else place.set('tick', String(state.tick));
    place.set('span', String(Math.round(state.span)));
    if (state.selected) place.set('entity', String(state.selected));
    if (state.explanation && !state.live) place.set('cast', state.guid);
    if (location.hash !== `#${place}`) history.replaceState(null, '', `#${place}`);
  }, SAVE_MS);
}
