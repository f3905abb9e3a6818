import { byId } from './dom.js';

// Unlike a cookie, the tab's own storage is never sent along with what other pages request.
const TOKEN_KEY = 'gasmirror-token';

/** @type {string | undefined} */ let adminToken;
/** @type {Promise<void> | undefined} */ let askingForToken;

export function currentToken() {
  try {
    adminToken ??= sessionStorage.getItem(TOKEN_KEY) ?? '';
  } catch {
    adminToken = ''; // storage is switched off
  }
  return adminToken;
}

/** Waits for another token. Requests that are refused together share one question. @param {string} refused */
export async function replaceToken(refused) {
  if (refused !== currentToken()) return;
  await (askingForToken ??= new Promise((resolve) => {
    const dialog = byId('token', HTMLDialogElement), input = byId('token-text', HTMLInputElement);
    byId('token-wrong').hidden = refused === '';
    dialog.onclose = () => {
      // There is nothing to go back to, so Escape does not dismiss it.
      if (!dialog.returnValue) return dialog.showModal();
      adminToken = input.value.trim();
      input.value = dialog.returnValue = '';
      askingForToken = undefined;
      try {
        sessionStorage.setItem(TOKEN_KEY, adminToken);
      } catch {
        // It then lasts until the page is loaded again.
      }
      resolve();
    };
    dialog.showModal();
  }));
}
