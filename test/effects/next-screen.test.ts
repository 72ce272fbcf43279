import { expect, test } from 'vitest';
import { baselineOf, judge, runOf } from './runs.js';

const opens = (name, lines, more) => ({ name, page: { isNewScreen: true, headings: [], lines }, ...more });
const ARCHIVE = opens('Archive', ['Tax return', 'Garden', 'Recipes']);
const NOTE = opens('Garden', ['Plant the tulips', 'Delete']);
const stays = (name) => ({ name, page: { isNewScreen: false } });

/** Only the last look reads the whole screen. */
function watched(...actions) {
  const run = runOf(...actions);
  for (const { outlines } of run.slice(0, -1)) for (const outline of outlines) outline.lines = undefined;
  return run;
}

test.for([
  ['the same two screens', [ARCHIVE, NOTE], /^same$/],
  ['a screen with some other data', [opens('Archive', ['Tax return', 'Gifts', 'Travel'])], /^same$/],
  ['another screen', [opens('Archive', ['Contact us', 'Advice'])], /^different: .*the screen "Contact us"/],
  ['no next screen', [stays('Archive')], /^worse: .*the next screen/],
])('%s', ([, actions, verdict]) => {
  expect(judge(baselineOf(watched(ARCHIVE, NOTE)), watched(...actions))).toMatch(verdict);
});

test('a screen that follows an action which had none is a difference', () => {
  expect(judge(baselineOf(watched(stays('Archive'))), watched(ARCHIVE))).toMatch(/^different: .*the screen/);
});
