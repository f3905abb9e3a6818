import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Block, poseAt, valueAt } from '../web/block.js';
import { Recording } from '../web/recording.js';
import { Tail } from '../web/tail.js';
/** @import { Explanation, Room, Segment } from '../web/types.js' */

const room = /** @type {Room} */ ({ tickRate: 30 });

/**
 * One second in which each player steps right every tick, and a value becomes the second's number.
 * @param {number} second @param {number[]} ids @returns {Segment}
 */
function secondOf(second, ids) {
  const from = 30 * second, to = from + 30;
  const path = [from, 100 * from, 0, 0, 0, ...Array(29).fill([1, 100, 0, 0, 0]).flat()];
  const spans = [{ kind: 'effect', def: 0, from: 0, to, open: true }];
  return { from, to, entities: ids.map((id) => ({ id, name: '', unit: 0, team: 0, player: true, from, to, path, values: [[0, second]], spans })) };
}

test('live segments join up', () => {
  const tail = new Tail(room), { recording } = tail;
  for (let second = 0; second < 25; second++) tail.addSegment(secondOf(second, [1]));
  const track = recording.partAt(400)?.block?.tracks.get(1);
  assert.ok(track);
  assert.deepEqual([poseAt(track.path, 400).x, valueAt(track, 0, 389), valueAt(track, 0, 390)], [400, 12, 13]);
  assert.deepEqual(Recording.activity(1, recording.blocksIn(0, 750)).spans.map(({ from, to }) => [from, to]), [[0, 750]]);
});

test('a live page keeps ten minutes, and forgets those who left before', () => {
  const tail = new Tail(room), { recording } = tail;
  for (let second = 0; second < 3600; second++) tail.addSegment(secondOf(second, [second]));
  const kept = (recording.last - recording.first) / 30;
  assert.ok(kept >= 600 && kept <= 620, `${kept} s`);
  assert.ok(recording.players.size <= 620);
});

test('it keeps less of a crowd', () => {
  const tail = new Tail(room), crowd = [...Array(700).keys()];
  for (let second = 0; second < 200; second++) tail.addSegment(secondOf(second, crowd));
  assert.ok(tail.recording.first > 0);
});

test('it drops the oldest explanations', async () => {
  const tail = new Tail(room), summary = 'x'.repeat(1e6);
  for (let i = 10; i < 70; i++) tail.addExplanations({ [i]: /** @type {Explanation} */ ({ guid: `${i}`, summary }) });
  assert.deepEqual([(await tail.recording.find('10')).length, (await tail.recording.find('69')).length], [0, 1]);
});

test('a report keeps few of its parts unpacked', async () => {
  const recording = new Recording(room, async () => []);
  recording.parts = Array.from({ length: 360 }, (_, i) => ({ from: i, to: i + 1, unpack: async () => new Block() }));
  for (const part of recording.parts) await recording.blockOf(part);
  assert.equal(recording.blocksIn(0, 360).length, 20);
  assert.ok(recording.parts[359].block);
});
