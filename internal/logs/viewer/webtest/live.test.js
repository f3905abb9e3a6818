import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findColour, hostileNames, openPage, passesTick, shows, startServer, tickOf } from './browser.js';

test('a room is watched from its opening to its end', async (t) => {
  const { url, order } = await startServer(t);
  const page = await openPage(t, url);
  await shows(page, '#empty', 'No rooms');
  order('play first');
  await shows(page, '#rooms', 'first · 4 players');
  await findColour(page, 'map', 'wall');
  await findColour(page, 'lanes', 'accent');

  await shows(page, '#clients-count', '4 clients');
  assert.deepEqual((await page.locator('#client-rows td:first-child').allTextContents()).sort(), [...hostileNames].sort());
  await shows(page, '#client-rows td:nth-child(2)', /^[1-9]\d+ ms$/);
  await shows(page, '#client-rows td:nth-child(3)', /^[1-9].*B\/s$/);
  await page.locator('#client-rows tr', { hasText: hostileNames[1] }).click();
  await shows(page, '#selection-name', hostileNames[1]);
  await shows(page, '#map-note', 'Relevant to this client now: 6 of 7');

  // The past holds still while the present goes on.
  await page.locator('#casts button').first().waitFor();
  await page.click('#play');
  await page.locator('#casts button').last().click();
  await shows(page, '#explanation-about', hostileNames[1]);
  const paused = await tickOf(page), present = Number(await page.getAttribute('#scrubber', 'aria-valuemax'));
  await page.waitForFunction((tick) => Number(document.getElementById('scrubber')?.ariaValueMax) > tick + 10, present);
  assert.equal(await tickOf(page), paused);
  await page.click('#follow');
  await passesTick(page, present + 20);

  order('end first');
  await shows(page, '#status', 'Room ended');
  await page.keyboard.press('Escape');
  await shows(page, '#explanation-hint', 'Click a cast');
  await page.keyboard.press('Shift+C');
  await shows(page, '#explanation-about', hostileNames[1]);
});

test('rooms are picked from a list, and a lost connection is taken up again', async (t) => {
  const { url, order } = await startServer(t);
  const page = await openPage(t, `${url}#room=absent`, { allow: /net::ERR_/ });
  await shows(page, '#empty', /Stopped|No rooms/);
  order('play one');
  order('play two');
  for (const room of ['one', 'two']) {
    await page.selectOption('#rooms', room);
    await page.waitForURL(new RegExp(`room=${room}`));
    await shows(page, '#clients-count', '4 clients');
  }

  await page.keyboard.press('Home');
  order('cut');
  await shows(page, '#banner', 'The connection was lost');
  await page.click('#reconnect');
  await shows(page, '#status', 'Live');
  await passesTick(page, await tickOf(page));
});

test('the token is asked for once, and travels only in a header', async (t) => {
  const token = 'a-token-for-this-test';
  const { url, order } = await startServer(t, { RIG_TOKEN: token });
  order('play one');
  const page = await openPage(t, url, { allow: /401/ });
  page.on('request', (request) => assert.ok(!request.url().includes(token)));
  await shows(page, '#token[open]', 'Admin token');
  assert.ok(await page.isHidden('#token-wrong'));
  await page.keyboard.press('Escape');
  await page.fill('#token-text', 'a-wrong-one');
  await page.keyboard.press('Enter');
  await shows(page, '#token-wrong', 'refused');
  await page.fill('#token-text', token);
  await page.keyboard.press('Enter');
  await shows(page, '#clients-count', '4 clients');

  await page.reload();
  await shows(page, '#clients-count', '4 clients');
  assert.ok(!page.url().includes(token));
  assert.deepEqual(await page.context().cookies(), []);
  order('end one');
  await shows(page, '#status', 'Room ended');
});
