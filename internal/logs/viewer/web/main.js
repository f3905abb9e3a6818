import { ClientsView } from './clients.js';
import { byId } from './dom.js';
import { ExplanationView } from './explanation.js';
import { messageOf } from './format.js';
import { drawHeader } from './header.js';
import { startKeys } from './keys.js';
import { LanesView } from './lanes.js';
import { Live } from './live.js';
import { MapView } from './map.js';
import { MatchView } from './match.js';
import { startTheme } from './palette.js';
import { goToPlace, readPlace, savePlaceSoon } from './place.js';
import { openReport } from './report.js';
import { SelectionView } from './selection.js';
import { State } from './state.js';
import { TransportView } from './transport.js';
/** @import { Recording } from './recording.js' */

function startPage() {
  let dirty = false, scheduled = false, unpacking = false, lastFrame = 0;
  /** Where to go once there is something to show. @type {URLSearchParams | undefined} */
  let destination;

  const schedule = () => {
    if (!scheduled) requestAnimationFrame(frame);
    scheduled = true;
  };
  const state = new State(() => {
    dirty = true;
    schedule();
  });
  const views = [MapView, LanesView, TransportView, SelectionView, ExplanationView, MatchView, ClientsView].map((View) => new View(state));
  const live = document.getElementById('room') ? undefined : new Live(state);

  /** Draws only when something changed. @param {number} now */
  function frame(now) {
    const recording = state.ready ? state.recording : undefined;
    if (recording && destination) {
      goToPlace(state, destination);
      destination = undefined;
    }
    if (recording) state.advance(lastFrame ? Math.min(now - lastFrame, 250) / 1000 : 0);
    lastFrame = state.running ? now : 0;
    const draw = dirty;
    dirty = scheduled = false;
    if (state.running) schedule();
    if (!draw) return;
    drawHeader(state);
    if (!recording) return;
    unpackNext(recording);
    for (const view of views) view.draw(recording);
    savePlaceSoon(state);
  }

  /** One part at a time, nearest first, so that fast scrubbing leaves no backlog. @param {Recording} recording */
  async function unpackNext(recording) {
    const margin = 2 * recording.room.tickRate;
    const distance = (/** @type {{ from: number, to: number }} */ { from, to }) => Math.max(from - state.tick, state.tick + 1 - to);
    const wanted = [...recording.partsIn(state.from - margin, state.to + margin), ...recording.partsIn(state.tick, state.tick)];
    const part = wanted.filter(({ block }) => !block).sort((a, b) => distance(a) - distance(b)).at(0);
    byId('main').ariaBusy = String(Boolean(part));
    if (!part || unpacking) return;
    unpacking = true;
    await recording.blockOf(part);
    unpacking = false;
    state.changed();
  }

  /** @param {string} url */
  function navigate(url) {
    destination = readPlace(url);
    const room = destination.get('room');
    if (room && room !== state.roomName) live?.watch(room);
    state.changed();
  }

  /** @param {unknown} error */
  function fail(error) {
    state.notice = `The page failed: ${messageOf(error)}. If this is a report, the file may be incomplete.`;
    state.empty = ['This page cannot be shown', ''];
    drawHeader(state);
  }

  addEventListener('error', (event) => fail(event.error));
  addEventListener('unhandledrejection', (event) => fail(event.reason));
  addEventListener('resize', state.changed);
  addEventListener('hashchange', (event) => navigate(event.newURL));
  startTheme(state.changed);
  startKeys(state);
  navigate(location.href);
  if (live) live.poll();
  else openReport(state);
}

startPage();
