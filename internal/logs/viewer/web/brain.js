// What an NPC's brain is doing, and why.
import { byId, element, setText, syncChildren } from './dom.js';
import { formatTime } from './format.js';
/** @import { Block, Track } from './block.js' */
/** @import { Room, Span } from './types.js' */

/** Fills the selection's panel. @param {Room} room @param {Track | undefined} track @param {number} tick */
export function drawBrain(room, track, tick) {
  const thought = track?.thoughts.findLast((each) => each.tick <= tick);
  byId('brain').hidden = !thought;
  if (!thought) return;
  setText(byId('brain-title'), `Brain: ${thought.brain}, as of ${formatTime(room, thought.tick)}`);
  setText(byId('brain-doing'), thought.doing);
  setText(byId('brain-enemy'), thought.enemy ? `Its enemy is ${thought.enemy}` : '');
  syncChildren(byId('brain-rules'), thought.rules ?? [], (rule) => `${thought.brain} ${rule.number}`,
    (rule) => element('li', '', element('span', 'muted', rule.number), element('span', '', rule.rule), element('span', 'muted why')),
    (row, rule) => {
      row.classList.toggle('acts', Boolean(rule.acts));
      setText(row.children[2], rule.why ?? '');
    });
}

/** A bar for each stretch in which a brain does one thing. @param {number} id @param {Block[]} blocks @returns {Span[]} */
export function brainSpans(id, blocks) {
  /** @type {Span[]} */
  const spans = [];
  for (const { thoughts, from, to } of blocks.flatMap((block) => block.tracks.get(id) ?? [])) {
    thoughts.forEach(({ tick, doing, idle }, i) => {
      const last = spans.at(-1), start = Math.max(tick, from), end = thoughts[i + 1]?.tick ?? to;
      if (last?.text === doing && last.to === start) last.to = end;
      else if (!idle) spans.push({ kind: 'brain', def: 0, from: start, to: end, text: doing });
    });
  }
  return spans;
}
