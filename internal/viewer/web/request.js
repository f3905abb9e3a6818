// A server sends something several times a second, so this much silence is a dead connection.
const SILENCE_MS = 10_000;

/**
 * Every request of the page goes through here.
 * @param {string} path relative to the page, so that a proxy may serve it under any prefix
 * @param {AbortSignal} signal
 */
async function request(path, signal) {
  const response = await fetch(path, { signal, cache: 'no-store' });
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
  return response;
}

/** @param {string} path */
export async function requestJSON(path) {
  return (await request(path, AbortSignal.timeout(SILENCE_MS))).json();
}

/**
 * Reads server-sent events whose data is one line of JSON, until the stream ends or falls silent.
 * @param {string} path @param {AbortController} abort
 * @returns {AsyncGenerator<{ name: string, data: any }>}
 */
export async function* requestEvents(path, abort) {
  const watchdog = () => setTimeout(() => abort.abort(), SILENCE_MS);
  let timer = watchdog();
  try {
    const reader = (await request(path, abort.signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
    let pending = '', name = '';
    for (let read; (read = await reader?.read()) && !read.done;) {
      clearTimeout(timer);
      timer = watchdog();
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
