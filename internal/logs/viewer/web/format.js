/** @import { Cast, Identity, Room, Span } from './types.js' */

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/**
 * The room's clock, as 1:02.50 or 1:01:02.50.
 * @param {Room} room @param {number} tick
 */
export function formatTime(room, tick, decimals = 2) {
  const [whole, fraction] = (tick / room.tickRate).toFixed(decimals).split('.');
  const seconds = Number(whole);
  const two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, '0');
  const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${minutes}:${two(seconds)}${fraction ? `.${fraction}` : ''}`;
}

/** @param {number} value */
export function formatNumber(value, decimals = 2) {
  return String(Number(value.toFixed(decimals)));
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  if (bytes < 1e3) return `${Math.round(bytes)} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {Room} room @param {Cast} cast */
export function castName(room, cast) {
  const ability = room.abilities[cast.ability] ?? 'Unknown ability';
  if (cast.refused) return `${ability}: ${cast.refused}`;
  return cast.stop ? `Stop ${ability}` : ability;
}

/** @param {Room} room @param {Pick<Span, 'kind' | 'def' | 'text'>} span */
export function spanName(room, { kind, def, text }) {
  switch (kind) {
    case 'brain': return text ?? 'Brain';
    case 'running': return room.abilities[def] ?? 'Unknown ability';
    case 'charges': return `${room.abilities[def]} charges`;
    case 'effect': return room.effects[def];
    case 'cooldown': return room.tags[def];
    default: return 'Dead';
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {Room} room @param {Identity} identity */
export function describeEntity(room, { id, unit, team, summoner }) {
  const bond = summoner && `summoned by entity ${summoner}`;
  return [room.units[unit].name, team > 0 && room.teams[team], `entity ${id}`, bond].filter(Boolean).join(' · ');
}

/** Leaves out a height of 0, which is all that a flat game has. @param {{ x: number, y: number, z: number }} place */
export function formatPlace({ x, y, z }) {
  return `x ${x.toFixed(2)}, ${y === 0 ? '' : `y ${y.toFixed(2)}, `}z ${z.toFixed(2)}`;
}
