import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openPage, rig, scratch, shows, showsOnly, startServer } from './browser.js';

// Red has a mine, and so wins each round after 3 s.
const game = `${scratch}/match`;
mkdirSync(game);
writeFileSync(`${game}/game.yaml`, `
version: 1
teams: [Red, Blue]
attributes: {Health: }
players: [Hero]
starts: [{at: [-5, 0, 0], team: Red}, {at: [5, 0, 0], team: Blue}]
npcs: [{unit: Mine, team: Red, at: [-5, 0, 4]}]
units:
  Hero: {assetId: 1, attributes: {Health: 100}, abilities: [Wave]}
  Mine: {assetId: 2, abilities: [Dig]}
abilities:
  Wave: {cooldown: 1s, cue: Cue.Wave}
  Dig: {kind: passive, pulse: {period: 1s, effects: [{effect: Ore, to: team}]}}
effects: {Ore: {modifiers: [{attribute: Gold, add: 1}]}}
match:
  players: 2
  countdown: 1s
  time: 1m
  rounds: 2
  pause: 10s
  team: {attributes: {Gold: 0}}
  score: Gold
  win: team.Gold >= 3
`);

test('a report shows how a match stands, and why it was won', async (t) => {
  writeFileSync(`${game}/report.html`, execFileSync(rig, ['report', 'Ada', 'Bo'], { env: { ...process.env, RIG_GAME: game } }));
  const url = pathToFileURL(`${game}/report.html`).href;
  const page = await openPage(t, `${url}#tick=100`);
  await showsOnly(page, '#match-phase', 'Playing · round 1');
  await shows(page, '#match-time', /0:5\d.* left/);

  await page.goto(`${url}#tick=700`);
  await showsOnly(page, '#match-phase', 'Over · round 2');
  await shows(page, '#match-about', 'team Red won the match');
  await shows(page, '#match-sides tr', /team Red.*3$/);
  await page.click('#match-why');
  await shows(page, 'body', 'team Red met the condition to win');
  if (process.env.SHOT) await page.screenshot({ path: process.env.SHOT });
});

test('a live page shows a match that began before it came', async (t) => {
  const { url, order } = await startServer(t, { RIG_GAME: game });
  const page = await openPage(t, url, { allow: /net::ERR_/ }); // the server stops first
  order('play one');
  await page.selectOption('#rooms', 'one');
  await shows(page, '#match-phase', 'round 1');
});
