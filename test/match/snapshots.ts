import { readFileSync } from 'node:fs';
import { assertionPurpose } from '../../src/fixtures/intercept/expect-call.js';
import { methodPurpose } from '../../src/fixtures/intercept/method-call.js';
import { METHODS } from '../../src/fixtures/intercept/methods.js';
import { matchOnPage } from '../../src/locate/match-on-page.js';
import { toRecord } from '../../src/match/element-record.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';
import { CHANGES } from './changes.js';

/** By the name of a change: the record's capture, the survey of the new page, and what some selectors find there. */
export const SNAPSHOTS = Object.fromEntries(
  readFileSync(new URL('snapshots.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((snapshot) => [snapshot.id, snapshot]),
);

/** Asks the matcher about a change. */
export async function matchOn(id, { healsRewording = false, earlier, hasPage = true } = {}) {
  const [[selector, action], { capture, skeleton, survey, finds }] = [CHANGES[id], SNAPSHOTS[id]];
  const driver = {
    dialect: PLAYWRIGHT,
    snapshot: async () => survey,
    resolve: async (selectors) => selectors.map((selector) => finds[selector]),
  };
  const step = METHODS[action]
    ? { purpose: methodPurpose(action, METHODS[action], {}) }
    : assertionPurpose(action, false);
  const asker = { driver, step, earlier, test: { matchSettings: { testIdAttributes: [], healsRewording } } };
  const record = capture && toRecord(capture, [], () => (hasPage ? skeleton : undefined));
  return { ...(await matchOnPage(asker, selector, record)), record, isList: step.list === true };
}
