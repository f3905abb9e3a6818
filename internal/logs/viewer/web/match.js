import { byId, element, setText, syncChildren } from './dom.js';
import { formatNumber, formatTime } from './format.js';
import { teamColour } from './palette.js';
/** @import { Recording } from './recording.js' */
/** @import { State } from './state.js' */

/** The phase, time, scores and result of a room's match, at the tick in hand. */
export class MatchView {
  #state;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  /** @param {Recording} recording */
  draw(recording) {
    const state = this.#state, { tick } = state, { room } = recording;
    const part = recording.partAt(tick);
    if (part && !part.block) return; // It is being unpacked.
    const match = part?.block?.matches.findLast((each) => each.tick <= tick);
    byId('match').hidden = !match;
    if (!match) return;

    const nameOf = (/** @type {number} */ id) => recording.identity(id, tick)?.name ?? '';
    setText(byId('match-phase'), match.round ? `${match.phase} · round ${match.round}` : match.phase);
    byId('match-phase').onclick = () => state.select(match.entity);
    setText(byId('match-time'), match.deadline ? `${formatTime(room, Math.max(match.deadline - tick, 0), 1)} left` : '');
    setText(byId('match-about'), `${match.winner ? nameOf(match.winner) : ''}${match.about ?? ''}`);
    byId('match-why').onclick = () => state.explain(match.guid ?? '', tick);

    syncChildren(byId('match-sides'), match.sides ?? [], ({ entity }) => String(entity),
      ({ entity }) => {
        const row = element('tr', '', element('td', '', element('span', 'dot'), element('bdi')), element('td'), element('td'));
        row.onclick = () => state.select(state.selected === entity ? 0 : entity);
        return row;
      },
      (row, side) => {
        const [name, progress, score] = row.children;
        /** @type {HTMLElement} */ (name.children[0]).style.background = teamColour(room, recording.identity(side.entity, tick)?.team ?? 0);
        setText(name.children[1], nameOf(side.entity));
        setText(progress, [side.out ? 'Out' : side.objective, side.wins].filter(Boolean).join(' · '));
        setText(score, side.score === undefined ? '' : formatNumber(side.score));
      });
  }
}
