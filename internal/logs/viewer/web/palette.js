import { byId } from './dom.js';
/** @import { Room } from './types.js' */

const TEAM_COLOURS = /** @type {const} */ (['blue', 'red', 'green', 'yellow', 'purple', 'teal']);
const ROLE_COLOURS = /** @type {const} */ (['ground', 'panel', 'line', 'grid', 'wall', 'text', 'muted', 'accent', 'chosen',
  'good', 'bad', 'warn', 'effect', 'cooldown', 'low', 'high', 'solid', 'barrier']);

/** The style sheet's colours, for canvases. */
export const palette = /** @type {Record<typeof TEAM_COLOURS[number] | typeof ROLE_COLOURS[number], string>} */ ({});

/** Follows the system's theme until the user picks one. @param {() => void} changed */
export function startTheme(changed) {
  const root = document.documentElement;
  const apply = (/** @type {boolean} */ dark) => {
    root.dataset.theme = dark ? 'dark' : 'light';
    const style = getComputedStyle(root);
    for (const name of [...TEAM_COLOURS, ...ROLE_COLOURS]) palette[name] = style.getPropertyValue(`--${name}`);
    changed();
  };
  const system = matchMedia('(prefers-color-scheme: dark)');
  system.onchange = () => apply(system.matches);
  byId('theme').onclick = () => apply(root.dataset.theme !== 'dark');
  apply(system.matches);
}

/** Red, green and blue. @param {string} colour as #rrggbb */
export function channelsOf(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** A team that is named after a colour gets it. @param {Room} room @param {number} team */
export function teamColour(room, team) {
  if (team === 0) return palette.muted;
  const name = room.teams[team]?.toLowerCase();
  return palette[TEAM_COLOURS.find((colour) => colour === name) ?? TEAM_COLOURS[(team - 1) % TEAM_COLOURS.length]];
}
