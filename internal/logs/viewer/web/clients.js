import { byId, element, setText, syncChildren } from './dom.js';
import { formatBytes } from './format.js';
/** @import { State } from './state.js' */
/** @import { Client } from './types.js' */

/** A live room's connections, as they are now. */
export class ClientsView {
  #state;
  /** @type {Client[] | undefined} */ #shown;
  #marked = 0;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  draw() {
    const state = this.#state, { clients, selected } = state;
    byId('clients').hidden = state.link !== 'live';
    if (clients === this.#shown && selected === this.#marked) return;
    this.#shown = clients;
    this.#marked = selected;
    setText(byId('clients-count'), `${clients.length} ${clients.length === 1 ? 'client' : 'clients'}`);
    syncChildren(byId('client-rows'), clients, ({ entity }, i) => String(entity || -i),
      ({ entity }) => {
        const row = element('tr', '', ...Array.from({ length: 5 }, () => element('td')));
        row.onclick = () => state.select(state.selected === entity ? 0 : entity);
        return row;
      },
      (row, client) => {
        const cells = [client.name, client.roundTripMs > 0 ? `${Math.round(client.roundTripMs)} ms` : '–',
          `${formatBytes(client.sendRate)}/s`, `${formatBytes(client.receiveRate)}/s`, String(client.relevant?.length ?? 0)];
        cells.forEach((text, i) => setText(row.children[i], text));
        row.title = `In all: ${formatBytes(client.sent)} down, ${formatBytes(client.received)} up`;
        row.ariaCurrent = String(selected !== 0 && client.entity === selected);
      });
  }
}
