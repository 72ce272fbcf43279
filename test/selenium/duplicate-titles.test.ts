import { expect, test } from 'vitest';
import { RunNotes } from '../../src/events/run-notes.js';
import { DuplicateTitles } from '../../src/selenium/duplicate-titles.js';
import { idOf, titlePathOf } from '../../src/webdriver/report-test.js';
import { ScratchProject } from '../patch/scratch-project.js';

const PAYS = { project: 'selenium', file: 'pay.js', titles: ['pays'] };
const newNotes = () => new RunNotes(new ScratchProject({ 'a.txt': '' }).root);

/** Starts the title once for each outcome. */
function turnsOf(outcomes, notes, process = new DuplicateTitles()) {
  return outcomes.map((outcome) => {
    const turn = process.next(PAYS, notes);
    turn.hasFailed = outcome === 'fails';
    return `${titlePathOf(turn.test)[1]}, retry ${turn.retry}${turn.isUnclear ? ', unclear' : ''}`;
  });
}

test('a title that comes again is another test after a pass, and a retry after a failure', () => {
  expect(turnsOf(['fails', 'passes', 'passes'], newNotes())).toEqual([
    'pays, retry 0',
    'pays, retry 1',
    'pays (no. 2), retry 0',
  ]);
});

test('the first test of a title keeps the id that it has alone', () => {
  expect(idOf({ ...PAYS, number: 1 })).toBe(idOf(PAYS));
});

test('where a second test is known, what follows a failure may be either', () => {
  const notes = newNotes();
  notes.mark(idOf({ ...PAYS, number: 2 }), 'namesake');
  expect(turnsOf(['fails', 'passes'], notes)).toEqual(['pays, retry 0', 'pays (no. 2), retry 0, unclear']);
});

test('a title that two processes start is unclear in both', () => {
  const notes = newNotes();
  turnsOf(['passes'], notes);
  expect(turnsOf(['passes'], notes)).toEqual(['pays (no. 2), retry 0, unclear']);
  expect([1, 2].map((number) => notes.has(idOf({ ...PAYS, number }), 'unclear'))).toEqual([true, true]);
});
