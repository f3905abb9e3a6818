import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { findColour, findTooltip, hostileNames, openPage, passesTick, rig, scratch, shows, showsOnly, showsTick, tickOf } from './browser.js';
/** @import { Explanation, Room, Segment, Summary } from '../web/types.js' */

const html = execFileSync(rig, ['report', ...hostileNames], { encoding: 'utf8', maxBuffer: 1 << 26 });
const scripts = (/** @type {string} */ attribute) => [...html.matchAll(new RegExp(`<script [^>]*${attribute}[^>]*>([^<]*)</script>`, 'g'))];
/** @type {Room} */ const room = JSON.parse(scripts('id="room"')[0][1]);
/** @type {Summary} */ const summary = JSON.parse(scripts('id="summary"')[0][1]);
const unpacked = (/** @type {string} */ className) =>
  scripts(`class="${className}"`).map(([, packed]) => JSON.parse(gunzipSync(Buffer.from(packed, 'base64')).toString()));
/** @type {Segment[]} */ const segments = unpacked('segment');
const players = summary.players ?? [];
const casts = segments.flatMap((segment) => segment.casts ?? []).filter((cast) => players.some(({ id }) => id === cast.entity));
const nameOf = (/** @type {number} */ entity) => players.find(({ id }) => id === entity)?.name ?? '';
const first = segments[0].from, last = segments[segments.length - 1].to - 1;

/** @param {string} name @param {string} content */
function fileOf(name, content) {
  writeFileSync(`${scratch}/${name}.html`, content);
  return pathToFileURL(`${scratch}/${name}.html`).href;
}
const url = fileOf('report', html);

test('the map has x to the right and z up, and a click selects', async (t) => {
  const page = await openPage(t, `${url}#tick=${first + 1}`, { deviceScaleFactor: 2 });
  await findColour(page, 'map', 'wall');
  assert.ok(await page.$eval('#map', (map) => /** @type {HTMLCanvasElement} */ (map).width === 2 * map.clientWidth), 'sharp');
  const blue = await findTooltip(page, 'map', ['Turret · Blue']), red = await findTooltip(page, 'map', ['Turret · Red']);
  const dummy = await findTooltip(page, 'map', ['Dummy']);
  assert.ok(red.y < dummy.y && dummy.y < blue.y && dummy.x < red.x - 50);

  await page.mouse.click(dummy.x, dummy.y);
  await shows(page, '#selection-place', 'x -10.00, z 0.00');
  await shows(page, '.graph', 'Health');
});

test('the map pans, zooms and fits', async (t) => {
  const page = await openPage(t, url);
  const fitted = await findColour(page, 'map', 'wall');
  const wallsAfter = async (/** @type {Promise<unknown>} */ action) => {
    await action;
    await tickOf(page);
    return findColour(page, 'map', 'wall');
  };
  await page.hover('#map', { position: { x: 20, y: 100 } });
  await page.mouse.down();
  await page.hover('#map', { position: { x: 80, y: 100 } });
  assert.ok(Math.abs((await wallsAfter(page.mouse.up())).x - fitted.x - 60) < 3);
  assert.ok(Math.abs((await wallsAfter(page.click('#map-out'))).x - fitted.x - 40) < 6);
  assert.deepEqual(await wallsAfter(page.keyboard.press('f')), fitted);
});

test('time moves by keys, the scrubber and play', async (t) => {
  const page = await openPage(t, url);
  await showsTick(page, first);
  for (const [key, tick] of Object.entries({ ArrowRight: first + 1, 'Shift+ArrowRight': first + 31, ArrowLeft: first + 30, End: last, Home: first })) {
    await page.keyboard.press(key);
    await showsTick(page, tick);
  }
  await page.click('#scrubber');
  const middle = await tickOf(page);
  assert.ok(Math.abs(middle - (first + last) / 2) < 5);

  await page.keyboard.press('+');
  await page.waitForURL(/span=150/);
  await page.keyboard.press('Space');
  await passesTick(page, middle + 2);
  await page.selectOption('#speed', '16');
  await showsTick(page, last);
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
});

test('a click on a refused cast explains it, and the link leads back', async (t) => {
  const cast = casts.find(({ refused, tick }) => refused && tick > segments[1].from);
  assert.ok(cast?.refused);
  const page = await openPage(t, `${url}#tick=${cast.tick - 10}&span=60&entity=${cast.entity}`, { permissions: ['clipboard-read', 'clipboard-write'] });
  const { x, y } = await findTooltip(page, 'lanes', [`${room.abilities[cast.ability]}: ${cast.refused}`, `tick ${cast.tick}`]);
  await page.mouse.click(x, y);
  await shows(page, '#guid', cast.guid);
  await shows(page, '#verdict', cast.refused);
  await shows(page, '#steps [data-kind=asked]', nameOf(cast.entity));
  await showsTick(page, cast.tick);
  await page.click('#copy');
  await shows(page, '#copy', 'Copied');
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), cast.guid);

  await page.waitForURL(new RegExp(cast.guid));
  await page.reload();
  await shows(page, '#guid', cast.guid);
  await showsTick(page, cast.tick);
  await page.keyboard.press('Escape');
  await shows(page, '#explanation-hint', 'Click a cast');
});

test('the map shows where an explained cast saw those that it missed', async (t) => {
  /** @type {Explanation[]} */
  const explanations = unpacked('explanations').flatMap(Object.values);
  const missed = explanations.find(({ tick, steps }) =>
    steps?.some((step) => step.kind === 'shape' && step.tick === tick && step.steps?.some(({ kind }) => kind === 'miss')));
  assert.ok(missed);
  await findColour(await openPage(t, `${url}#cast=${missed.guid}`, { deviceScaleFactor: 2 }), 'map', 'warn');
});

test('a cast is found by its GUID or by keys', async (t) => {
  const page = await openPage(t, url);
  await showsTick(page, first);
  await page.keyboard.press('r');
  await shows(page, '#guid', segments.flatMap((segment) => segment.casts ?? []).filter((cast) => cast.refused)[0].guid);

  const cast = casts.filter(({ auto, stop }) => !auto && !stop).slice(-1)[0];
  for (const [text, selector, answer] of [
    ['nothing', '#explanation-hint', 'No cast in this report'],
    [cast.guid.slice(0, 8), '#explanation-hint', 'Several GUIDs'],
    [` ${cast.guid.toUpperCase()} `, '#guid', cast.guid],
  ]) {
    await page.fill('#find-text', text);
    await page.keyboard.press('Enter');
    await shows(page, selector, answer);
  }
  await showsTick(page, cast.tick);
  await showsOnly(page, '#selection-name', nameOf(cast.entity));
});

test('names stay text, beside graphs', async (t) => {
  const page = await openPage(t, url);
  for (const name of hostileNames) {
    const cast = casts.findLast(({ entity, auto, refused }) => nameOf(entity) === name && !auto && !refused);
    assert.ok(cast, name);
    await page.goto(`${url}#cast=${cast.guid}`);
    await shows(page, '#guid', cast.guid);
    await showsOnly(page, '#selection-name', name);
    await showsOnly(page, '#explanation-about bdi', name);
    await page.locator('.graph canvas:visible').first().waitFor();
  }
});

test('the theme follows the system until it is switched', async (t) => {
  const page = await openPage(t, url, { colorScheme: 'dark' });
  for (const theme of ['dark', 'light']) {
    assert.equal(await page.getAttribute('html', 'data-theme'), theme);
    await findColour(page, 'map', 'wall');
    await page.click('#theme');
  }
});

test('gaps, recomputed time and a torn end are shown as such', async (t) => {
  const [before, lost, resumed, ...rest] = summary.segments ?? [];
  const torn = { ...summary, segments: [before, { ...resumed, gap: true, recomputed: true }, ...rest], end: { kind: 'torn', text: 'It stops short.' } };
  const content = html
    .replace(scripts('class="segment"')[1][0], '')
    .replace(scripts('id="summary"')[0][1], () => JSON.stringify(torn).replaceAll('<', '\\u003c'));
  const page = await openPage(t, `${fileOf('torn', content)}#tick=${lost.from}`);
  await shows(page, '#banner', 'It stops short.');
  await shows(page, '#map-note', 'not recorded');
  await page.keyboard.press('Space');
  await shows(page, '#map-note', 'Recomputed');
});

test('a report that lacks data says so', async (t) => {
  const page = await openPage(t, fileOf('short', html.replace(scripts('id="summary"')[0][0], '')), { allow: /#summary/ });
  await shows(page, '#banner', 'the file may be incomplete');
});
