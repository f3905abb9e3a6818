import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { findColour, findTooltip, openPage, rig, scratch, shows, showsOnly, startServer } from './browser.js';

/** @param {string} keyword @param {number[][]} points */
const element = (keyword, ...points) =>
  `${points.map((point) => `v ${point.join(' ')}\n`).join('')}${keyword} ${points.map((_, i) => i - points.length).join(' ')}\n`;
/** From z = 0 to 10. @param {number} left @param {number} right @param {number} y */
const floor = (left, right, y) => element('f', [left, y, 0], [left, y, 10], [right, y, 10], [right, y, 0]);

// A guard walks out from under a roof, and over a link to an island. A door stands on the island, and a solid on the roof.
const game = `${scratch}/level`;
mkdirSync(game);
writeFileSync(`${game}/ground.obj`, floor(0, 10, 0) + floor(0, 8, 4) + floor(15, 25, 1) + element('l', [9, 0, 8], [16, 1, 8]));
writeFileSync(`${game}/solids.obj`, element('f', [2, 4, 2], [2, 6, 2], [6, 6, 2], [6, 4, 2]));
writeFileSync(`${game}/game.yaml`, `
version: 1
ground: ground.obj
solids: solids.obj
speedAttribute: Speed
attributes: {Speed: }
players: [Hero]
starts: [{at: [24, 1, 9]}]
npcs: [{unit: Guard, at: [1, 0, 5]}, {unit: Door, at: [20, 1, 1], yaw: 90}]
units:
  Hero: {assetId: 1, movement: server, attributes: {Speed: 0}}
  Guard: {assetId: 2, movement: server, attributes: {Speed: 1}}
  Door: {assetId: 3, wall: {box: [1, 3, 4], at: [0, 1.5, 3]}}
`);
const guard = 1;

test('a report shows the floor of whoever is selected, and its way', async (t) => {
  writeFileSync(`${game}/report.html`, execFileSync(rig, ['report', 'Ada'], { env: { ...process.env, RIG_GAME: game } }));
  const page = await openPage(t, `${pathToFileURL(`${game}/report.html`).href}#tick=30`);
  await showsOnly(page, '#ceiling-text', 'All');
  await findTooltip(page, 'map', ['Ground', 'y 4.00']);
  const { x: left = 0, y: top = 0 } = (await page.locator('#map').boundingBox()) ?? {};
  const describes = async (/** @type {{ x: number, y: number }} */ { x, y }, /** @type {RegExp} */ place) => {
    await page.mouse.move(left + x, top + y);
    await shows(page, '#tooltip', place);
  };
  await describes(await findColour(page, 'map', 'high'), /x [34]\.\d+, y 4\.00/);
  await describes(await findColour(page, 'map', 'barrier'), /x 2[23]\.\d+, y 1\.00, z [01]\./);
  await findColour(page, 'map', 'effect');

  await page.goto(`${page.url().split('#')[0]}#tick=30&entity=${guard}`);
  await showsOnly(page, '#ceiling-text', 'y ≤ 1.5');
  await shows(page, '#selection-going', 'Going to x 2');
  await findTooltip(page, 'map', ['Groundx 3.']).then(() => shows(page, '#tooltip', /x 3\.\d+, z/));
  await findColour(page, 'map', 'accent');

  await page.fill('#ceiling', '6');
  await showsOnly(page, '#ceiling-text', 'All');
  await findColour(page, 'map', 'high');
});

test('a live page fetches a level once', async (t) => {
  const { url, order } = await startServer(t, { RIG_GAME: game });
  const page = await openPage(t, url);
  let fetches = 0;
  page.on('request', (request) => (fetches += Number(request.url().includes('inspect/level'))));
  for (const room of ['one', 'two']) {
    order(`play ${room}`);
    await page.selectOption('#rooms', room);
    await page.waitForURL(new RegExp(`room=${room}`));
    await findColour(page, 'map', 'high');
    await findColour(page, 'map', 'barrier');
  }
  order('end two');
  await shows(page, '#status', 'Room ended');
  assert.equal(fetches, 1);
});
