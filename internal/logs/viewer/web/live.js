import { byId, element, setText, syncChildren } from './dom.js';
import { messageOf } from './format.js';
import { LevelStore } from './level.js';
import { requestEvents, requestJSON } from './request.js';
import { Tail } from './tail.js';
/** @import { State } from './state.js' */
/** @import { Listing } from './types.js' */

const POLL_MS = 2000;

/** Lists a server's rooms and watches one of them. */
export class Live {
  #state;
  #picker = byId('rooms', HTMLSelectElement);
  /** @type {Listing[]} */ #rooms = [];
  /** @type {AbortController | undefined} */ #watching;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    state.live = true;
    state.levels = new LevelStore((hash) => requestJSON(`inspect/level?hash=${hash}`), state.changed);
    this.#picker.onchange = () => {
      this.watch(this.#picker.value);
      this.#picker.blur();
    };
    byId('reconnect').onclick = () => this.watch(state.roomName);
  }

  async poll() {
    const state = this.#state;
    try {
      this.#rooms = (await requestJSON('inspect/rooms')) ?? [];
      const listed = this.#rooms.some((room) => room.name === state.roomName);
      // Watching again starts afresh, so it waits for a click while the user is looking at the past.
      const idle = state.link === 'lost' && (state.following || !state.ready);
      if (listed && idle) this.watch(state.roomName);
      else if (!this.#watching && !state.ready) this.#watchFirst();
    } catch (error) {
      if (!state.ready) this.#setLink('lost', 'No connection', `The server cannot be reached (${messageOf(error)}). Trying again…`);
    }
    this.#showRooms();
    setTimeout(() => this.poll(), POLL_MS);
  }

  /** @param {string} name */
  async watch(name) {
    const state = this.#state;
    this.#watching?.abort();
    const abort = (this.#watching = new AbortController());
    if (name !== state.roomName) state.open(undefined);
    state.roomName = name;
    this.#setLink('waiting', 'Connecting…', '');
    this.#showRooms();
    let cause = 'the server closed it';
    try {
      if (await this.#read(name, abort)) cause = '';
    } catch (error) {
      cause = abort.signal.aborted && error instanceof DOMException ? 'the server fell silent' : messageOf(error);
    }
    if (this.#watching !== abort) return;
    this.#watching = undefined;
    state.clients = [];
    if (cause) this.#setLink('lost', 'Connection lost', `The connection was lost (${cause}).`);
  }

  /** @param {string} name @param {AbortController} abort @returns {Promise<boolean>} whether the server said why it ended */
  async #read(name, abort) {
    const state = this.#state;
    let tail;
    for await (const { name: event, data } of requestEvents(`inspect/stream?room=${encodeURIComponent(name)}`, abort)) {
      if (this.#watching !== abort) break;
      switch (event) {
        case 'room':
          tail = new Tail(data);
          state.levels?.forgetFailures();
          state.open(tail.recording);
          this.#setLink('live', 'Live', '');
          state.empty = ['Waiting for the first tick…', ''];
          break;
        case 'segment':
          tail?.addSegment(data);
          break;
        case 'explanations':
          tail?.addExplanations(data);
          if (state.guid in data) state.showExplanation(data[state.guid]);
          break;
        case 'clients':
          state.clients = data.clients ?? [];
          break;
        case 'end':
          this.#setLink(data.kind === 'ended' ? 'ended' : 'failed', data.kind === 'ended' ? 'Room ended' : 'Stopped', data.text);
          return true;
      }
      state.changed();
    }
    return false;
  }

  #watchFirst() {
    const state = this.#state;
    if (this.#rooms.length > 0) {
      // A room that was asked for and failed keeps its message until the user picks another.
      if (state.link !== 'failed') this.watch(this.#rooms[0].name);
      return;
    }
    state.roomName = '';
    this.#setLink('waiting', 'No rooms', 'A room appears here as soon as a player joins.');
  }

  /** @param {State['link']} link @param {string} title @param {string} text */
  #setLink(link, title, text) {
    Object.assign(this.#state, { link, status: title, notice: link === 'waiting' ? '' : text, empty: [title, text] });
    this.#state.changed();
  }

  #showRooms() {
    const current = this.#state.roomName;
    const gone = current !== '' && !this.#rooms.some((room) => room.name === current);
    const rooms = gone ? [...this.#rooms, { name: current, players: -1 }] : this.#rooms;
    syncChildren(this.#picker, rooms, (room) => room.name,
      (room) => Object.assign(element('option'), { value: room.name }),
      (option, { name, players }) =>
        setText(option, players < 0 ? name : `${name} · ${players} ${players === 1 ? 'player' : 'players'}`));
    if (this.#picker.value !== current) this.#picker.value = current;
    this.#picker.hidden = rooms.length === 0;
  }
}
