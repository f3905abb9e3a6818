import { covers, isDead, poseAt, teamAt, valueAt, waypointsAt } from './block.js';
import { Camera } from './camera.js';
import { beginDrawing, setFont } from './canvas.js';
import { byId, setText } from './dom.js';
import { Floors } from './floors.js';
import { clamp, describeEntity, formatNumber, formatPlace } from './format.js';
import { drawBody, drawHits, drawNames, drawRoute, HIT_SECONDS, Labels } from './map-bodies.js';
import { drawExplained } from './map-explained.js';
import { barriersAt, drawGrid, drawScale, drawThing, drawWalls } from './map-ground.js';
import { LevelLayer } from './map-level.js';
import { palette } from './palette.js';
import { onPointer, wheelFactor } from './pointer.js';
/** @import { Track } from './block.js' */
/** @import { Body } from './map-bodies.js' */
/** @import { Recording } from './recording.js' */
/** @import { State } from './state.js' */
/** @import { Room, Scene, Thing } from './types.js' */

/** The room from above. */
export class MapView {
  #state;
  #canvas = byId('map', HTMLCanvasElement);
  #camera = new Camera();
  #levelLayer;
  #floors;
  /** @type {Recording | undefined} */ #shown;
  /** @type {Scene | undefined} */ #mainScene;
  /** What was last drawn in view, for the pointer. @type {Body[]} */ #bodies = [];
  /** @type {{ thing: Thing, isAt: (x: number, y: number) => boolean }[]} */ #things = [];

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    this.#levelLayer = new LevelLayer(state.changed);
    this.#floors = new Floors(state.changed);
    const move = (/** @type {(camera: Camera) => void} */ how) => {
      how(this.#camera);
      state.changed();
    };
    onPointer(this.#canvas, {
      drag: (_x, _y, dx, dy) => move((camera) => camera.pan(dx, dy)),
      click: (x, y) => this.#click(x, y),
      hover: (x, y) => this.#describe(x, y),
    });
    this.#canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      move((camera) => camera.zoom(wheelFactor(event), event.offsetX, event.offsetY));
    }, { passive: false });
    byId('map-in').onclick = () => move((camera) => camera.zoom(1 / 1.5));
    byId('map-out').onclick = () => move((camera) => camera.zoom(1.5));
    byId('map-fit').onclick = () => move((camera) => camera.refit());
  }

  /** @param {Recording} recording */
  draw(recording) {
    const { tick, guid, explanation, selected, clients } = this.#state, { room } = recording, camera = this.#camera;
    const part = recording.partAt(tick);
    if (part && !part.block) return; // The last picture stays until this one is unpacked.
    // A game of one scene has its walls even at a moment that was not recorded.
    const scenes = room.scenes.length === 1 ? room.scenes : (part?.block?.scenesAt(tick) ?? []).map((id) => room.scenes[id]);
    const walls = scenes.flatMap((scene) => scene.walls);
    const barriers = part?.block ? barriersAt(room, part.block, tick) : [];
    const wanted = scenes.flatMap((scene) => (scene.level && this.#state.levels?.get(scene.level)) ?? []);
    const levels = wanted.filter((level) => typeof level !== 'string');
    if (this.#shown !== recording || this.#mainScene !== scenes[0]) camera.refit();
    this.#shown = recording;
    this.#mainScene = scenes[0];

    const tracks = [...(part?.block?.tracks.values() ?? [])].filter((track) => covers(track, tick) && !room.units[track.unit].ofMatch);
    const poses = tracks.map((track) => poseAt(track.path, tick));
    for (const { points, radius } of walls) for (const [x, z] of points) camera.include(x, z, radius);
    for (const { least, most } of levels) for (const [x, , z] of [least, most]) if (Number.isFinite(x)) camera.include(x, z, 0);
    for (const { x, z } of poses) camera.include(x, z, 2);
    const { pen, width, height } = beginDrawing(this.#canvas);
    camera.frame(width, height);

    const ceiling = this.#floors.update(levels, selected, poses[tracks.findIndex((track) => track.id === selected)]?.y);
    drawGrid(pen, camera);
    this.#levelLayer.draw(pen, camera, levels, ceiling);
    drawWalls(pen, camera, walls, palette.wall, ceiling);
    drawWalls(pen, camera, barriers, palette.barrier, ceiling);

    const client = selected ? clients.find((each) => each.entity === selected) : undefined;
    const relevant = client && new Set([selected, ...(client.relevant ?? [])]);
    /** @type {Body[]} */
    const bodies = tracks.map((track, i) => ({
      track,
      x: camera.screenX(poses[i].x),
      y: camera.screenY(poses[i].z),
      yaw: poses[i].yaw,
      radius: Math.max(room.units[track.unit].radius * camera.scale, tracks.length > 100 ? 2.5 : 5.5),
      team: teamAt(track, tick),
      dead: isDead(track, tick),
      health: healthOf(room, track, tick),
      faint: relevant ? !relevant.has(track.id) : false,
      elsewhere: this.#levelLayer.hides(poses[i]),
      selected: track.id === selected,
    }));
    this.#bodies = bodies.filter(({ x, y, radius }) => Math.hypot(x - clamp(x, 0, width), y - clamp(y, 0, height)) < radius + 20);

    this.#things = [...(part?.block?.things.values() ?? [])]
      .filter((thing) => covers(thing, tick))
      .map((thing) => ({ thing, isAt: drawThing(pen, camera, room, thing, tick, thing.guid === guid) }));
    const bodiesById = new Map(bodies.map((body) => [body.track.id, body]));
    if (explanation) drawExplained(pen, camera, room, bodiesById, explanation, tick);
    const chosen = bodiesById.get(selected);
    if (chosen) drawRoute(pen, camera, chosen, waypointsAt(chosen.track, tick));
    for (const body of this.#bodies) drawBody(pen, room, body);
    const labels = new Labels(pen);
    drawNames(pen, labels, this.#bodies);
    const since = tick - HIT_SECONDS * room.tickRate, inView = new Set(this.#bodies.map((body) => body.track.id));
    const marks = recording.blocksIn(since, tick)
      .flatMap((block) => block.marks.filter((mark) => mark.tick > since && mark.tick <= tick && inView.has(mark.entity)));
    drawHits(pen, labels, room, bodiesById, marks, tick);
    setFont(pen, 11);
    drawScale(pen, camera);

    const note = [
      !part && 'This moment was not recorded.',
      room.scenes.length > 1 && scenes.length > 0 && `Scene: ${scenes.map((scene) => scene.name).join(' + ')}.`,
      wanted.find((level) => typeof level === 'string'),
      part?.recomputed && 'Recomputed: the room may have done otherwise.',
      client && `Relevant to this client now: ${bodies.filter((body) => !body.faint).length} of ${bodies.length} entities.`,
    ].filter(Boolean).join(' ');
    byId('map-note').hidden = !note;
    setText(byId('map-note'), note);
  }

  /** @param {number} x @param {number} y */
  #bodyAt(x, y) {
    const distance = (/** @type {Body} */ body) => Math.hypot(body.x - x, body.y - y);
    return this.#bodies.filter((body) => distance(body) < body.radius + 6).sort((a, b) => distance(a) - distance(b)).at(0);
  }

  /** @param {number} x @param {number} y */
  #thingAt(x, y) {
    return this.#things.findLast(({ isAt }) => isAt(x, y))?.thing;
  }

  /** @param {number} x @param {number} y */
  #click(x, y) {
    const body = this.#bodyAt(x, y), thing = this.#thingAt(x, y);
    if (!body && thing?.guid) this.#state.explain(thing.guid, thing.from);
    else this.#state.select(body?.track.id ?? 0);
  }

  /** @param {number} x @param {number} y */
  #describe(x, y) {
    const { tick, recording } = this.#state;
    if (!recording) return undefined;
    const { room } = recording, body = this.#bodyAt(x, y);
    if (body) {
      const life = valueAt(body.track, room.life, tick);
      const health = life === undefined ? '' : `${room.attributes[room.life].name} ${formatNumber(life)}`;
      return [body.track.name, describeEntity(room, body.track), body.dead ? 'Dead' : health];
    }
    const thing = this.#thingAt(x, y), source = thing && recording.identity(thing.source, tick);
    if (thing) return [room.objects[thing.def].name, source ? `from ${source.name}` : ''];
    const place = this.#camera.placeAt(x, y), floor = this.#levelLayer.floorAt(place.x, place.z);
    return Number.isNaN(floor) ? undefined : ['Ground', formatPlace({ ...place, y: floor })];
  }
}

/** Where no attribute bounds it, the most is the highest value in the block. @param {Room} room @param {Track} track @param {number} tick */
function healthOf(room, track, tick) {
  const life = valueAt(track, room.life, tick);
  if (life === undefined) return undefined;
  const most = valueAt(track, room.attributes[room.life].max, tick) ??
    Math.max(...(track.values[room.life] ?? []).filter((_, i) => i % 2 === 1));
  return most > 0 ? clamp(life / most, 0, 1) : 0;
}
