import { diffWordsWithSpace } from 'diff';
import { type Child, h } from './element.js';

const MOST_CHANGED_WORDS = 200; // Past these a line is shown as replaced, since a diff takes too long.

/** Two versions of a text, each with the words that the other lacks marked. */
export function bothSides(from: string, to: string): [Child, Child] {
  const parts = diffWordsWithSpace(from, to, { maxEditLength: MOST_CHANGED_WORDS });
  if (!parts) return [h('del', {}, from), h('ins', {}, to)];
  const side = (tag: 'del' | 'ins'): Child =>
    parts
      .filter((part) => !(tag === 'del' ? part.added : part.removed))
      .map(({ value, added, removed }) => (added || removed ? h(tag, {}, value) : value));
  return [side('del'), side('ins')];
}

/** The lines of a diff that has no context, without the indentation that they share. */
export function changedLines(hunks: string): Child {
  const rows = hunks.split(/^@@.*\n/m).map((hunk) => {
    const lines = hunk.split(/\r?\n/).filter((line) => /^[-+]/.test(line));
    const indent = Math.min(...lines.map((line) => line.slice(1).search(/\S/)).filter((column) => column >= 0));
    const [from = '', to = ''] = ['-', '+'].map((sign) =>
      lines
        .filter((line) => line.startsWith(sign))
        .map((line) => line.slice(1 + indent))
        .join('\n'),
    );
    const [old, now] = from && to ? bothSides(from, to) : [from, to];
    return [from && h('span', { class: 'removed' }, old), to && h('span', { class: 'added' }, now)];
  });
  return h('pre', { class: 'hunk' }, rows);
}
