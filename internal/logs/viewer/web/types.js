// The data that the page is fed. ../format.go and package explain say what the fields mean.

/**
 * @typedef {{ game: string, name: string, tickRate: number, started: string, notice?: string,
 *   attributes: { name: string, max: number }[], life: number, units: { name: string, radius: number, wall?: Wall, ofMatch?: boolean }[],
 *   teams: string[], abilities: string[], effects: string[], tags: string[], objects: Shape[], scenes: Scene[] }} Room
 * @typedef {{ name: string, walls: Wall[], level?: string }} Scene
 * @typedef {{ vertices?: number[], triangles?: number[], links?: number[], outline?: number[] }} LevelData
 * @typedef {{ tick: number, scenes: number[] }} Load
 * @typedef {{ name: string, kind: string, radius: number, angle: number, length: number, width: number, wall?: Wall }} Shape
 * @typedef {{ points: [number, number][], radius: number, bottom: number }} Wall
 *
 * @typedef {{ from: number, to: number, gap?: boolean, recomputed?: boolean, accepted?: number, refused?: number,
 *   deaths?: number }} Extent
 * @typedef {Extent & { loads?: Load[], entities?: Entity[], objects?: Thing[], barriers?: Barrier[], casts?: Cast[],
 *   matches?: Match[], marks?: Mark[] }} Segment
 * @typedef {{ tick: number, entity: number, phase: string, deadline?: number, round?: number, about?: string, winner?: number,
 *   guid?: string, sides?: { entity: number, score?: number, wins?: string, out?: boolean, objective?: string }[] }} Match
 * @typedef {{ entity?: number, object?: number, from: number, to: number }} Barrier
 * @typedef {{ tick: number, points?: number[], passed?: number[], resumed?: boolean }} Route
 * @typedef {{ id: number, name: string, unit: number, team: number, player?: boolean, summoner?: number }} Identity
 * @typedef {Identity & { from: number, to: number, path: number[], values: (number[] | null)[], spans?: Span[],
 *   teams?: number[], routes?: Route[], thoughts?: Thought[] }} Entity
 * @typedef {{ tick: number, brain: string, doing: string, enemy?: string, idle?: boolean,
 *   rules?: { number: string, rule: string, acts?: boolean, why?: string }[] }} Thought
 * @typedef {{ kind: string, def: number, id?: number, from: number, to: number, open?: boolean, due?: number,
 *   count?: number, inhibited?: boolean, source?: number, guid?: string, text?: string }} Span
 * @typedef {{ id: number, def: number, source: number, team: number, guid?: string, from: number, to: number,
 *   path: number[], shape?: Shape }} Thing A projectile or an area.
 * @typedef {{ tick: number, entity: number, ability: number, guid: string, refused?: string, target?: number,
 *   stop?: boolean, auto?: boolean }} Cast
 * @typedef {{ tick: number, entity: number, other?: number, value?: number, critical?: boolean, text?: string }} Mark
 *
 * @typedef {{ segments: Extent[] | null, players: Identity[] | null, end: End }} Summary
 * @typedef {{ kind: string, text: string }} End
 * @typedef {{ entity: number, name: string, roundTripMs: number, sent: number, received: number, sendRate: number,
 *   receiveRate: number, relevant: number[] | null }} Client
 * @typedef {{ name: string, players: number }} Listing
 *
 * @typedef {{ guid: string, entity: number, player: string, ability?: string, origin?: string, tick: number,
 *   verdict?: string, reason?: string, summary: string, running?: boolean, recomputed?: boolean,
 *   steps: Step[] | null }} Explanation
 * @typedef {{ kind: string, tick?: number, text: string, guid?: string, entity?: number, numbers?: Record<string, number>,
 *   steps?: Step[] }} Step
 */
