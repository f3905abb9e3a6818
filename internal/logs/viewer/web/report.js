import { Block, covers } from './block.js';
import { byId } from './dom.js';
import { formatTime } from './format.js';
import { LevelStore } from './level.js';
import { Recording } from './recording.js';
/** @import { State } from './state.js' */
/** @import { Explanation, Summary } from './types.js' */

/** @typedef {{ from: number, to: number, script: HTMLElement }} Packed */

/** Shows the log that is embedded in the page. @param {State} state */
export function openReport(state) {
  /** @type {Summary} */
  const summary = JSON.parse(byId('summary').textContent);
  const batches = packedScripts('explanations').reverse();
  const recording = new Recording(JSON.parse(byId('room').textContent), (pattern, near) => findPacked(batches, pattern, near));
  const segments = packedScripts('segment');
  recording.parts = (summary.segments ?? []).map((extent, i) => ({
    ...extent,
    unpack: async () => new Block().append(JSON.parse(await inflate(segments[i].script))),
  }));
  for (const player of summary.players ?? []) recording.players.set(player.id, player);

  const { room } = recording;
  const started = new Date(room.started).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  state.status = `${started} · ${formatTime(room, recording.last + 1 - recording.first, 0)} long`;
  state.notice = summary.end.kind === 'ended' ? '' : summary.end.text;
  state.empty = ['Nothing was recorded', 'This log has no ticks in the time that the report covers.'];
  state.levels = new LevelStore(async (hash) => JSON.parse(await inflate(byId(`level_${hash}`))), state.changed);
  state.open(recording);
}

/** @param {string} className @returns {Packed[]} */
function packedScripts(className) {
  return [...document.scripts]
    .filter((script) => script.className === className)
    .map((script) => ({ from: Number(script.dataset.from), to: Number(script.dataset.to), script }));
}

/** @param {HTMLElement} script */
function inflate(script) {
  const binary = atob(script.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream('gzip'))).text();
}

/** @param {Packed} batch @param {string} pattern */
async function matchesIn(batch, pattern) {
  const text = await inflate(batch.script);
  if (!text.includes(pattern)) return [];
  return /** @type {Explanation[]} */ (Object.values(JSON.parse(text))).filter(({ guid }) => guid.includes(pattern));
}

/**
 * Stops at two matches, which are enough to ask for more of the GUID.
 * @param {Packed[]} batches newest first, as a later explanation replaces an earlier one
 * @param {string} pattern @param {number} [near]
 * @returns {Promise<Explanation[]>}
 */
async function findPacked(batches, pattern, near) {
  const distance = (/** @type {Packed} */ batch) =>
    near === undefined || covers(batch, near) ? 0 : Math.abs(near - batch.from) + 1;
  /** @type {Map<string, Explanation>} */
  const found = new Map();
  for (const batch of [...batches].sort((a, b) => distance(a) - distance(b))) {
    for (const match of await matchesIn(batch, pattern)) {
      if (!found.has(match.guid)) found.set(match.guid, match);
    }
    const whole = found.get(pattern);
    // Only the batches that cover the cast's own tick are sure to hold its last version.
    if (whole) return near === undefined || near === whole.tick ? [whole] : findPacked(batches, pattern, whole.tick);
    if (found.size > 1) break;
  }
  return [...found.values()];
}
