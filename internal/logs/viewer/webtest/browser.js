// What the browser tests share. `run test` sets the environment.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
/** @import { BrowserContextOptions, Page } from 'playwright-core' */

export const scratch = process.env.SCRATCH ?? '';
export const rig = `${scratch}/rig`;

/** As markup, each of these would add an element of the class "injected". */
export const hostileNames = [
  '<img class=injected src=//x.invalid onerror=alert(1)>',
  '</script><b class=injected>',
  '"><!--<script class=injected>',
  "'$&\u202e<svg class=injected onload=alert(1)>",
];

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
after(() => browser.close());

/**
 * Opens a page. The test fails if the page logs an error, opens a dialog, gains markup or asks for anything outside its own place.
 * @param {import('node:test').TestContext} t @param {string} url
 * @param {BrowserContextOptions & { allow?: RegExp }} options `allow` matches the errors that the test brings about
 */
export async function openPage(t, url, { allow, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  /** @type {string[]} */
  const faults = [];
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(String(error.stack)));
  page.on('dialog', (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on('request', (request) => {
    if (!request.url().startsWith(url.split('#')[0])) faults.push(`a request for ${request.url()}`);
  });
  t.after(async () => {
    const injected = await page.locator('.injected').count();
    await page.close();
    assert.deepEqual(faults.filter((fault) => !allow?.test(fault)), []);
    assert.equal(injected, 0);
  });
  await page.goto(url);
  return page;
}

/** @param {import('node:test').TestContext} t @param {Record<string, string>} settings of the rig's environment */
export async function startServer(t, settings = {}) {
  const server = spawn(rig, ['live', ...hostileNames], { stdio: ['pipe', 'pipe', 'inherit'], env: { ...process.env, ...settings } });
  t.after(() => server.stdin.end());
  const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  assert.ok(url, 'the server starts');
  return { url: `${url}/`, order: (/** @type {string} */ line) => server.stdin.write(`${line}\n`) };
}

/** Waits until an element shows some text. @param {Page} page @param {string} selector @param {string | RegExp} hasText */
export function shows(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/** Waits until an element shows a text and no more. @param {Page} page @param {string} selector @param {string} text */
export function showsOnly(page, selector, text) {
  return shows(page, selector, new RegExp(`^${text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}$`));
}

/** @param {Page} page @param {number} tick */
export function showsTick(page, tick) {
  return showsOnly(page, '#tick', `tick ${tick}`);
}

/** @param {Page} page */
export async function tickOf(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return Number(await page.getAttribute('#scrubber', 'aria-valuenow'));
}

/** @param {Page} page @param {number} tick */
export function passesTick(page, tick) {
  return page.waitForFunction((least) => Number(document.getElementById('scrubber')?.ariaValueNow) > least, tick);
}

/**
 * Waits until a canvas has some of one of the style sheet's colours.
 * @param {Page} page @param {string} id @param {string} name
 * @returns {Promise<{ x: number, y: number }>} the middle of those pixels, in CSS pixels from the canvas's corner
 */
export async function findColour(page, id, name) {
  const found = await page.waitForFunction(([id, name]) => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById(id));
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(canvas.width, canvas.height).getContext('2d'));
    pen.drawImage(canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(`--${name}`).slice(1), 16);
    let count = 0, x = 0, y = 0;
    for (let i = 0; i < data.length; i += 4) {
      if (data[i + 3] < 255 || ((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) !== wanted) continue;
      count++;
      x += (i / 4) % canvas.width;
      y += Math.floor(i / 4 / canvas.width);
    }
    return count > 0 && { x: x / count / devicePixelRatio, y: y / count / devicePixelRatio };
  }, [id, name]);
  return /** @type {{ x: number, y: number }} */ (await found.jsonValue());
}

/**
 * Sweeps a pointer over a canvas until the tooltip has all of some texts.
 * @param {Page} page @param {string} id @param {string[]} texts
 * @returns {Promise<{ x: number, y: number }>} the first such place, in the viewport
 */
export async function findTooltip(page, id, texts) {
  const found = await page.waitForFunction(({ id, texts }) => {
    const canvas = /** @type {HTMLElement} */ (document.getElementById(id)), box = canvas.getBoundingClientRect();
    const tooltip = /** @type {HTMLElement} */ (document.getElementById('tooltip'));
    const matches = (/** @type {number} */ clientX, /** @type {number} */ clientY) => {
      canvas.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
      return !tooltip.hidden && texts.every((text) => tooltip.textContent.includes(text));
    };
    for (let y = Math.ceil(box.top); y < box.bottom; y += 9) {
      for (let x = Math.ceil(box.left); x < box.right; x += 9) if (matches(x, y)) return { x, y };
    }
    return false;
  }, { id, texts });
  return /** @type {{ x: number, y: number }} */ (await found.jsonValue());
}
