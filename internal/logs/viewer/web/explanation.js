import { byId, element, setText } from './dom.js';
import { formatTime } from './format.js';
/** @import { Recording } from './recording.js' */
/** @import { State } from './state.js' */
/** @import { Explanation, Room, Step } from './types.js' */

const EXPLANATION_HINT = 'Click a cast in a lane, or a projectile or an area on the map, to see what became of it and why.';

/** The story of one cast, as a tree. */
export class ExplanationView {
  #state;
  /** @type {Explanation | undefined} */ #shown;
  /** The steps that the user folded or unfolded, which stay so while a live cast grows. @type {Map<string, boolean>} */
  #unfolded = new Map();

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    byId('explanation-close').onclick = () => state.explain('');
    byId('copy').onclick = async () => {
      getSelection()?.selectAllChildren(byId('guid'));
      // Browsers give no clipboard to a page served over plain HTTP from another machine.
      const copied = await navigator.clipboard?.writeText(state.guid).then(() => true, () => false);
      setText(byId('copy'), copied ? 'Copied' : 'Press Ctrl+C');
    };
    byId('find').onsubmit = (event) => {
      event.preventDefault();
      const input = byId('find-text', HTMLInputElement);
      state.reveal(input.value.trim().toLowerCase());
      input.blur();
    };
  }

  /** @param {Recording} recording */
  draw({ room }) {
    const { explanation, searchNote } = this.#state;
    setText(byId('explanation-hint'), searchNote || EXPLANATION_HINT);
    byId('explanation-hint').hidden = Boolean(explanation);
    byId('explanation-body').hidden = !explanation;
    if (!explanation || explanation === this.#shown) return;
    if (explanation.guid !== this.#shown?.guid) {
      this.#unfolded.clear();
      byId('explanation').scrollTop = 0;
      setText(byId('copy'), 'Copy');
    }
    this.#shown = explanation;

    const { ability, player, verdict, reason, tick, running, recomputed } = explanation;
    setText(byId('explanation-title'), ability ?? 'From the server');
    Object.assign(byId('verdict'), { hidden: !verdict, textContent: reason ? `${verdict}: ${reason}` : verdict });
    byId('verdict').dataset.kind = verdict;
    const about = [`${formatTime(room, tick)}, tick ${tick}`, running && 'still running', recomputed && 'recomputed'];
    byId('explanation-about').replaceChildren(element('bdi', '', player), ...about.flatMap((text) => (text ? ` · ${text}` : [])));
    setText(byId('explanation-summary'), explanation.summary);
    setText(byId('guid'), explanation.guid);
    byId('steps').replaceChildren(...this.#items(room, explanation.steps ?? [], '', NaN));
  }

  /**
   * @param {Room} room @param {Step[]} steps @param {string} parentPath
   * @param {number} lastTick of the step above, which need not be repeated
   * @returns {HTMLElement[]}
   */
  #items(room, steps, parentPath, lastTick) {
    return steps.map((step, i) => {
      const { kind, tick, guid, steps: children } = step, path = `${parentPath}/${i}`;
      const text = element('span', 'text', step.text), line = element(children ? 'summary' : 'div', 'step', text);
      if (tick !== undefined && tick !== lastTick) {
        line.prepend(stepButton('when', formatTime(room, tick), `Go to tick ${tick}`, () => this.#state.seek(tick)));
      }
      lastTick = tick ?? lastTick;
      if (guid && guid !== this.#shown?.guid) {
        line.append(stepButton('link', 'explain', guid, () => this.#state.reveal(guid, this.#shown?.tick)));
      }
      const item = element('li', '', line);
      item.dataset.kind = text.dataset.kind = kind;
      if (children) {
        const details = element('details', '', line, element('ul', '', ...this.#items(room, children, path, lastTick)));
        details.open = this.#unfolded.get(path) ?? kind !== 'number';
        details.ontoggle = () => this.#unfolded.set(path, details.open);
        item.append(details);
      }
      return item;
    });
  }
}

/** @param {string} className @param {string} label @param {string} title @param {() => void} onclick */
function stepButton(className, label, title, onclick) {
  return Object.assign(element('button', `plain ${className}`, label), { title, onclick });
}
