import { byId, setText } from './dom.js';
/** @import { State } from './state.js' */

/** The title, the status and the banner; and a message in place of the views while there is nothing to draw. @param {State} state */
export function drawHeader(state) {
  const { ready, link, live } = state, room = state.recording?.room;
  const title = room ? `${room.game} · ${room.name}` : 'gasmirror inspector';
  if (document.title !== title) document.title = title;
  setText(byId('title'), live || !room ? room?.game ?? '' : title);
  setText(byId('status'), state.status);
  if (link) byId('status').dataset.link = link;

  const banner = [room?.notice, state.notice].filter(Boolean).join(' ');
  setText(byId('banner-text'), banner);
  byId('banner').hidden = !banner || (live && !ready);
  byId('reconnect').hidden = !live || link === 'live' || link === 'waiting';

  byId('main').hidden = byId('find').hidden = !ready;
  byId('empty').hidden = ready;
  setText(byId('empty-title'), state.empty[0]);
  setText(byId('empty-text'), state.empty[1]);
}
