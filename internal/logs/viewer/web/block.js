/** @import { Barrier, Cast, Entity, Identity, Load, Mark, Match, Route, Segment, Span, Thing, Thought } from './types.js' */

/**
 * An entity within one block. Unlike a segment's, its path and values hold absolute numbers.
 * @typedef {Identity & { from: number, to: number, path: number[], values: (number[] | undefined)[],
 *   teams: number[], routes: Route[], thoughts: Thought[], spans: Map<string, Span> }} Track
 */

// What a cast, mark, span or track takes in memory, counted in numbers.
const RECORD_WEIGHT = 40;
// An entry of a path is a tick, x, y, z and a yaw.
const PATH_STRIDE = 5;
// A waypoint of a route is x, y, z and whether a link leads to it.
const ROUTE_STRIDE = 4;

/** About ten seconds of a room, ready to draw: one segment of a report, or many live ones joined. */
export class Block {
  /** @type {Map<number, Track>} */ tracks = new Map();
  /** @type {Map<number, Thing>} */ things = new Map();
  /** @type {Barrier[]} */ barriers = [];
  /** @type {Cast[]} */ casts = [];
  /** @type {Map<number, Cast[]>} */ castsByEntity = new Map();
  /** @type {Mark[]} */ marks = [];
  /** @type {Load[]} */ loads = [];
  /** @type {Match[]} */ matches = [];
  /** Roughly how many numbers it holds. */
  weight = 0;

  /** @param {Segment} segment */
  append(segment) {
    for (const load of segment.loads ?? []) {
      if (String(load.scenes) !== String(this.loads.at(-1)?.scenes)) this.loads.push(load);
    }
    for (const entity of segment.entities ?? []) this.#appendEntity(entity, segment.from);
    for (const thing of segment.objects ?? []) {
      const known = this.things.get(thing.id) ?? { ...thing, path: [] };
      known.to = thing.to;
      this.things.set(thing.id, known);
      this.weight += RECORD_WEIGHT + appendPath(known.path, thing.path);
    }
    this.#appendBarriers(segment);
    for (const cast of segment.casts ?? []) {
      this.casts.push(cast);
      const own = this.castsByEntity.get(cast.entity);
      if (own) own.push(cast);
      else this.castsByEntity.set(cast.entity, [cast]);
    }
    for (const match of segment.matches ?? []) {
      this.matches.push(match);
      this.weight += RECORD_WEIGHT * (1 + (match.sides?.length ?? 0));
    }
    for (const mark of segment.marks ?? []) this.marks.push(mark);
    this.weight += RECORD_WEIGHT * ((segment.casts?.length ?? 0) + (segment.marks?.length ?? 0));
    return this;
  }

  /** The scenes whose walls stand, the main one first. @param {number} tick */
  scenesAt(tick) {
    return this.loads.findLast((load) => load.tick <= tick)?.scenes ?? [];
  }

  /** Joins those that go on from the segment before. @param {Segment} segment */
  #appendBarriers({ from, barriers = [] }) {
    const keyOf = (/** @type {Barrier} */ barrier) => `${barrier.entity} ${barrier.object}`;
    const standing = new Map(this.barriers.filter(({ to }) => to === from).map((barrier) => [keyOf(barrier), barrier]));
    for (const barrier of barriers) {
      const known = barrier.from === from && standing.get(keyOf(barrier));
      if (known) {
        known.to = barrier.to;
      } else {
        this.barriers.push(barrier);
        this.weight += RECORD_WEIGHT;
      }
    }
  }

  /** @param {Track} track @param {Route[]} routes */
  #appendRoutes(track, routes) {
    for (const route of routes) {
      const known = route.resumed && track.routes.at(-1);
      if (known) {
        (known.passed ??= []).push(...(route.passed ?? []));
      } else {
        track.routes.push(route);
        this.weight += RECORD_WEIGHT + (route.points?.length ?? 0);
      }
    }
  }

  /** @param {Entity} entity @param {number} start */
  #appendEntity(entity, start) {
    let track = this.tracks.get(entity.id);
    if (!track) {
      track = { ...entity, path: [], values: [], teams: [], routes: [], thoughts: [], spans: new Map() };
      this.tracks.set(entity.id, track);
      this.weight += RECORD_WEIGHT * (1 + entity.values.length);
    }
    Object.assign(track, { name: entity.name, team: entity.team, player: entity.player, to: entity.to });
    if (entity.teams || track.teams.at(-1) !== entity.team) track.teams.push(...(entity.teams ?? [entity.from, entity.team]));
    this.weight += appendPath(track.path, entity.path);
    this.#appendRoutes(track, entity.routes ?? []);
    for (const thought of entity.thoughts ?? []) {
      if (thought.tick === track.thoughts.at(-1)?.tick) continue;
      track.thoughts.push(thought);
      this.weight += RECORD_WEIGHT * (1 + (thought.rules?.length ?? 0));
    }
    for (const [attribute, pairs] of entity.values.entries()) {
      if (!pairs) continue;
      const series = (track.values[attribute] ??= []);
      for (let i = 0; i < pairs.length; i += 2) {
        if (series.at(-1) === pairs[i + 1]) continue;
        series.push(start + pairs[i], pairs[i + 1]);
        this.weight += 2;
      }
    }
    for (const span of entity.spans ?? []) {
      const key = `${span.kind} ${span.def} ${span.id} ${span.from}`;
      if (!track.spans.has(key)) this.weight += RECORD_WEIGHT;
      track.spans.set(key, span);
    }
  }
}

/** @param {number[]} path @param {number[]} differences @returns {number} how many numbers it added */
function appendPath(path, differences) {
  const before = path.length;
  let tick = 0, x = 0, y = 0, z = 0, yaw = 0;
  for (let i = 0; i < differences.length; i += PATH_STRIDE) {
    tick += differences[i];
    x += differences[i + 1];
    y += differences[i + 2];
    z += differences[i + 3];
    yaw += differences[i + 4];
    if (path.at(-4) !== x || path.at(-3) !== y || path.at(-2) !== z || path.at(-1) !== yaw) path.push(tick, x, y, z, yaw);
  }
  return path.length - before;
}

/**
 * Finds the last of the entries, each `stride` long and led by its tick, that is not after a tick; or else the first.
 * @param {number[]} entries @param {number} stride @param {number} tick
 */
function entryAt(entries, stride, tick) {
  let low = 0, high = entries.length / stride - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (entries[middle * stride] <= tick) low = middle;
    else high = middle - 1;
  }
  return low * stride;
}

/** The yaw is in radians, clockwise from +z. @param {number[]} path @param {number} tick */
export function poseAt(path, tick) {
  const i = entryAt(path, PATH_STRIDE, tick);
  return { x: path[i + 1] / 100, y: path[i + 2] / 100, z: path[i + 3] / 100, yaw: (path[i + 4] * Math.PI) / 180 };
}

/** The waypoints that an entity has yet to reach. @param {Track} track @param {number} tick */
export function waypointsAt(track, tick) {
  const { points = [], passed = [] } = track.routes.findLast((route) => route.tick <= tick) ?? {};
  const waypoints = [];
  for (let i = ROUTE_STRIDE * passed.filter((when) => when <= tick).length; i < points.length; i += ROUTE_STRIDE) {
    waypoints.push({ x: points[i] / 100, y: points[i + 1] / 100, z: points[i + 2] / 100, link: points[i + 3] === 1 });
  }
  return waypoints;
}

/** @param {Track} track @param {number} attribute @param {number} tick */
export function valueAt(track, attribute, tick) {
  const series = track.values[attribute];
  return series && series[entryAt(series, 2, tick) + 1];
}

/** @param {Track} track @param {number} tick */
export function teamAt(track, tick) {
  return track.teams[entryAt(track.teams, 2, tick) + 1];
}

/** @param {{ from: number, to: number }} range @param {number} tick */
export function covers(range, tick) {
  return range.from <= tick && tick < range.to;
}

/** @param {Track} track @param {number} tick */
export function isDead(track, tick) {
  for (const span of track.spans.values()) if (span.kind === 'dead' && covers(span, tick)) return true;
  return false;
}
