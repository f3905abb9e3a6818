import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { requestEvents } from '../web/request.js';

const seeds = 200 * Number(process.env.FUZZ ?? 1);
const pieces = ['a', ' ', '\n', '\r', '"', 'é', '火', '🔥', '\u2028', 'data:', 'event:'];

/** @param {number} seed @returns {(limit: number) => number} */
function dice(seed) {
  let rolls = 0;
  return (limit) => createHash('sha256').update(`${seed} ${rolls++}`).digest().readUInt32BE() % limit;
}

/** @param {(limit: number) => number} roll */
function randomStream(roll) {
  const text = () => Array.from({ length: roll(6) }, () => pieces[roll(pieces.length)]).join('');
  const events = Array.from({ length: 1 + roll(4) }, () => ({ name: `name${roll(3)}`, data: { text: text() } }));
  return { events, bytes: Buffer.from(events.map(({ name, data }) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`).join('')) };
}

/** Reads bytes as a response that arrives in parts. @param {Buffer} bytes @param {() => number} partSize */
async function read(bytes, partSize) {
  const parts = new ReadableStream({
    start(stream) {
      for (let at = 0; at < bytes.length;) stream.enqueue(bytes.subarray(at, at += partSize()));
      stream.close();
    },
  });
  globalThis.fetch = async () => new Response(parts);
  const abort = new AbortController(), events = [];
  let refused = false;
  try {
    for await (const event of requestEvents('events', abort)) events.push(event);
  } catch (error) {
    assert.ok(error instanceof SyntaxError, `${error}`);
    refused = true;
  }
  assert.ok(abort.signal.aborted, 'the request was left open');
  return { events, refused };
}

test('fuzz: events read the same wherever the stream is cut, spoiled or not', async () => {
  let refusals = 0;
  for (let seed = 0; seed < seeds; seed++) {
    const roll = dice(seed), { events, bytes } = randomStream(roll), small = () => 1 + roll(16);
    assert.deepEqual(await read(bytes, small), { events, refused: false }, `seed ${seed}`);

    for (let i = roll(3); i >= 0; i--) bytes[roll(bytes.length)] = roll(256);
    const whole = await read(bytes, () => bytes.length);
    assert.deepEqual(await read(bytes, small), whole, `seed ${seed}, spoiled`);
    if (whole.refused) refusals++;
  }
  assert.ok(refusals > 0 && refusals < seeds, `${refusals} of ${seeds} spoiled streams were refused`);
});
