import { styleText } from 'node:util';
import { diffWordsWithSpace } from 'diff';
import type { Change, Fix, SuggestedFix } from '../patch/fix-plan.js';
import { plural } from '../portable/text.js';

/** A change for the terminal: where it is, whom it concerns, and a word diff. */
export function showChange(change: Change & Partial<Fix> & Partial<SuggestedFix>, colour: boolean): string {
  const { id, file, line, scope, tests, otherUsers = [], brittle, text } = change;
  const heading = printable(`${file}:${line}`);
  const notes = [
    text,
    otherUsers.length > 0 && `Also used at ${otherUsers.map((user) => `${user.file}:${user.line}`).join(', ')}`,
    brittle && `Brittle: ${brittle}`,
  ];
  const facts = `${id}, ${scope ?? 'suggestion'}, ${plural(tests.length, 'test')}`;
  const hunks = change.hunk.split(/^@@.*\n/m).filter(Boolean);
  return [
    `${colour ? styleText('bold', heading, { validateStream: false }) : heading} (${facts})`,
    ...hunks.flatMap((hunk) => wordDiff(hunk, colour).split('\n')).map((row) => `  ${row}`),
    ...notes.flatMap((note) => (note ? [`  ${printable(note)}`] : [])),
  ].join('\n');
}

/** Page text must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t]/gu, '');
}

function wordDiff(hunk: string, colour: boolean): string {
  const side = (sign: string): string =>
    hunk
      .split('\n')
      .filter((row) => row.startsWith(sign))
      .map((row) => printable(row.slice(1)))
      .join('\n');
  return diffWordsWithSpace(side('-'), side('+'))
    .map(({ value, added, removed }) => {
      if (!added && !removed) return value;
      if (colour) return styleText(added ? 'green' : ['red', 'strikethrough'], value, { validateStream: false });
      return added ? `{+${value}+}` : `[-${value}-]`;
    })
    .join('');
}

export const hasColour = (): boolean =>
  process.env.FORCE_COLOR ? process.env.FORCE_COLOR !== '0' : Boolean(process.stdout.hasColors?.());
