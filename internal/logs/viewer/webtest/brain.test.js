import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { findTooltip, openPage, rig, scratch, shows, startServer } from './browser.js';

// An imp notices a dummy, walks up to it and claws it.
const game = `${scratch}/brain`;
mkdirSync(game);
writeFileSync(`${game}/game.yaml`, `
version: 1
teams: [Good, Evil]
speedAttribute: Speed
death: {attribute: Health}
attributes: {Speed: , Health: }
players: [Hero]
starts: [{at: [30, 0, 9], team: Good}]
npcs: [{unit: Imp, team: Evil}, {unit: Dummy, team: Good, at: [8, 0, 0]}]
units:
  Hero: {assetId: 1, movement: server, attributes: {Speed: 0}}
  Dummy: {assetId: 2, attributes: {Health: 10000}}
  Imp: {assetId: 3, movement: server, brain: Melee, abilities: [Claw], attributes: {Speed: 3, Health: 35}}
effects: {Cut: {modifiers: [{attribute: Health, add: -5}]}}
abilities: {Claw: {cooldown: 2s, target: {kind: entity, range: 1.5}, effects: [Cut]}}
brains:
  Melee:
    notice: 10
    rules: [{when: source.Health < 20, flee: 12}, {cast: Claw}, {chase: 1.5}]
`);
const imp = 1;

test('a report says what a brain does, and why', async (t) => {
  writeFileSync(`${game}/report.html`, execFileSync(rig, ['report', 'Ada'], { env: { ...process.env, RIG_GAME: game } }));
  const page = await openPage(t, `${pathToFileURL(`${game}/report.html`).href}#tick=30&entity=${imp}`);
  await shows(page, '#brain-doing', 'cast Claw: Dummy 2 (getting in reach)');
  await shows(page, '#brain-enemy', 'Dummy 2, with threat 0');
  await shows(page, '#brain-rules li', 'source.Health < 20 is not met: source.Health = 35');
  await findTooltip(page, 'lanes', ['chase 1.5: Dummy 2 (in place)']);

  await page.goto(`${page.url().split('#')[0]}#tick=100&entity=${imp}`);
  await shows(page, '#brain-rules li', /cast Claw.*Cooldown/);
  await shows(page, '#brain-rules .acts', 'chase 1.5');
});

test('a live page knows what a brain decided before it came', async (t) => {
  const { url, order } = await startServer(t, { RIG_GAME: game });
  const page = await openPage(t, url);
  order('play one');
  await page.selectOption('#rooms', 'one');
  await page.waitForURL(/room=one/);
  await page.goto(`${url}#room=one&entity=${imp}`);
  await shows(page, '#brain-enemy', 'Dummy 2');
  order('end one');
  await shows(page, '#status', 'Room ended');
});
