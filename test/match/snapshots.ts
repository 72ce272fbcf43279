// The only file that knows how a case is saved, and how the matcher is asked about it.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { assertionPurpose } from '../../src/engine/assertion-purpose.js';
import { methodPurpose } from '../../src/fixtures/intercept/method-call.js';
import { METHODS } from '../../src/fixtures/intercept/methods.js';
import { matchOnPage } from '../../src/locate/match-on-page.js';
import { toRecord, withLineage } from '../../src/match/element-record.js';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';
import { readSnapshot } from '../../src/snapshot/read-snapshot.js';
import { CASES } from './cases/index.js';

const lines = gunzipSync(readFileSync(new URL('snapshots.jsonl.gz', import.meta.url)))
  .toString()
  .trim()
  .split('\n');
const saved = new Map(lines.map((line) => JSON.parse(line)).map((read) => [read.id, read]));

/**
 * Every case, with what a browser read of it: the record's `capture` and `skeleton`, the `snapshot` of the new page, and
 * what the starts of its selector `finds` there. `answers` are those that are right, and `wanted` has the refs of the
 * elements that are marked.
 */
export const SAVED_CASES = CASES.map((testCase) => ({
  ...testCase,
  ...saved.get(testCase.twinOf),
  ...saved.get(testCase.id),
}));

export const savedCase = (id) => SAVED_CASES.find((testCase) => testCase.id === id);

/**
 * Asks the matcher about a case. `earlier` is a case whose new page an earlier step of the green run saw. `known`
 * is what else a live step may know, such as `ledTo`.
 */
export async function matchOn(testCase, { healsRewording = false, hasSkeleton = true, earlier, ...known } = {}) {
  const { selector, action, capture, skeleton, snapshot, finds } = testCase;
  const driver = {
    dialect: PLAYWRIGHT,
    snapshot: async () => snapshot,
    resolve: async (selectors) => selectors.map((start) => finds[start]),
  };
  const method = action === 'contentFrame' ? { mode: 'read', need: 'frame' } : METHODS[action];
  const step = method ? { purpose: methodPurpose(action, method, {}) } : assertionPurpose(action, false);
  const test = { matchSettings: { testIdAttributes: [], healsRewording } };
  const asker = { ...known, driver, step, test, earlier: earlier && withLineage(readSnapshot(earlier.snapshot), []) };
  const record = capture && toRecord(capture, [], () => (hasSkeleton ? skeleton : undefined));
  return { ...(await matchOnPage(asker, selector, record)), record };
}

/** The matcher's first choice: its `answer`, the refs of its `elements` unless it is refused, and `why` it is no heal. */
export async function answerTo(testCase, options) {
  const [{ answer = 'refuse', elements = [], why } = {}] = (await matchOn(testCase, options)).candidates;
  return { answer, elements: answer === 'refuse' ? [] : elements.map(({ ref }) => ref), why };
}
