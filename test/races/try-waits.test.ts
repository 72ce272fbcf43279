import { expect, test } from 'vitest';
import { tryWaits } from '../../src/cli/repair/races/try-waits.js';
import { Sources } from '../../src/patch/source/sources.js';
import { ScratchProject, SPEC, spec } from '../patch/scratch-project.js';
import { request, step } from './times.js';

const BODY = 'await load.click();\nawait page.waitForTimeout(500);\nexpect(await rows.count()).toBe(3);';
const count = step('count', 'read', 50, 60, { stack: [{ file: SPEC, line: 6, column: 19 }] });

/** The added and removed lines of the edits for two races of one read. `passes` plays the test. */
function mend(passes) {
  const requests = ['GET /a', 'GET /b'].map((line) => request(line, 'click', 400));
  const cause = {
    races: requests.map((awaited) => ({ step: count, request: awaited })),
    seen: { times: { steps: [count], requests }, arrivals: {} },
    delay: { delayed: 'all', spareMs: 0 },
  };
  const search = tryWaits(cause, new Sources(new ScratchProject({ [SPEC]: spec('', BODY) }).root));
  let next = search.next();
  while (!next.done) next = search.next(passes(next.value));
  return next.value?.flatMap(({ change }) => change.hunk.match(/^[+-].*/gm));
}

const CHECK = ['-expect(await rows.count()).toBe(3);', '+await expect(rows).toHaveCount(3);'];

test('one edit that ends two races is written once', () => {
  expect(mend(() => true)).toEqual(['-await page.waitForTimeout(500);', ...CHECK]);
});

test('a sleep stays if the test needs it when nothing is delayed', () => {
  const removesSleep = ({ hunk }) => hunk.includes('waitForTimeout');
  expect(mend(({ experiment, changes }) => experiment.delayed === 'all' || !changes.some(removesSleep))).toEqual(CHECK);
});

test('there is no edit if none passes', () => {
  expect(mend(() => false)).toBeUndefined();
});
