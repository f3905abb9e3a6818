import { currentToken, replaceToken } from './token.js';

// A server sends something several times a second, so this much silence is a dead connection.
const SILENCE_MS = 10_000;

/**
 * Every request of the page goes through here.
 * @param {string} path relative to the page, so that a proxy may serve it under any prefix
 * @param {AbortController} abort
 */
async function request(path, abort) {
  for (;;) {
    const token = currentToken(), timer = watchdog(abort);
    const response = await fetch(path, { signal: abort.signal, cache: 'no-store', headers: token ? { Authorization: `Bearer ${token}` } : {} })
      .finally(() => clearTimeout(timer));
    if (response.ok) return response;
    if (response.status !== 401 || !response.headers.get('WWW-Authenticate')?.startsWith('Bearer')) {
      throw new Error(`the server answered ${response.status} ${response.statusText}`);
    }
    await replaceToken(token);
  }
}

/** @param {AbortController} abort */
function watchdog(abort) {
  return setTimeout(() => abort.abort(), SILENCE_MS);
}

/** @param {string} path */
export async function requestJSON(path) {
  const abort = new AbortController(), response = await request(path, abort), timer = watchdog(abort);
  return response.json().finally(() => clearTimeout(timer));
}

/**
 * Reads server-sent events whose data is one line of JSON, until the stream ends or falls silent.
 * @param {string} path @param {AbortController} abort
 * @returns {AsyncGenerator<{ name: string, data: any }>}
 */
export async function* requestEvents(path, abort) {
  const response = await request(path, abort);
  let timer = watchdog(abort);
  try {
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let pending = '', name = '';
    for (let read; (read = await reader?.read()) && !read.done;) {
      clearTimeout(timer);
      timer = watchdog(abort);
      const lines = read.value.split('\n');
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? '';
      for (const line of lines) {
        if (line.startsWith('event:')) name = line.slice('event:'.length).trim();
        if (line.startsWith('data:')) yield { name, data: JSON.parse(line.slice('data:'.length)) };
      }
    }
  } finally {
    clearTimeout(timer);
    abort.abort();
  }
}
