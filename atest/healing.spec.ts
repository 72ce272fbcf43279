import { FAILS_LATER, NESTED_AND_SNAPSHOTS, NEVER_FAILS } from './cases/call-sites.js';
import { SCOPED, SINGLE } from './cases/drift.js';
import { CIRCUMSTANCES, OVERLAYS } from './cases/obstacles.js';
import { PROPOSALS } from './cases/proposals.js';
import { RECORDS } from './cases/records.js';
import { OTHER_ELEMENT, PASSING, WRONG_OUTCOME } from './cases/regressions.js';
import { UPGRADES } from './cases/upgrades.js';
import { AT_ONCE, NOTICES, RETRIED } from './cases/waiting.js';
import { checkCases } from './harness/check-cases.js';
import { test } from './harness/fixtures.js';

const TABLES = {
  'a stale locator is healed and patched': SINGLE,
  'only the stale part of a chain, list or frame changes': SCOPED,
  'another element is never taken for the one that is gone': OTHER_ELEMENT,
  'a wrong page or a wrong result stays a failure': WRONG_OUTCOME,
  'a change that may be a bug is proposed, and broken text is refused': PROPOSALS,
  'what is hidden in a record decides nothing, and no data gets into a locator': RECORDS,
  'a passing test stays as it is': PASSING,
  'a failure that is thrown later, or by a custom matcher, is healed': FAILS_LATER,
  'a failure that only looks as if it were thrown later is left alone': NEVER_FAILS,
  'a locator is healed in `within` and in an ARIA snapshot': NESTED_AND_SNAPSHOTS,
  'a heal comes once the page has settled, whatever it does in the background': AT_ONCE,
  'a step that the test retries is healed, unless it waits for a later state': RETRIED,
  'a notice of success is waited out': NOTICES,
  'an overlay is dismissed only where that decides nothing': OVERLAYS,
  'a control that a release has moved, hidden or rebuilt is found': UPGRADES,
  'timing, viewport, form state and texts': CIRCUMSTANCES,
};

for (const [title, table] of Object.entries(TABLES)) {
  test(title, { tag: table === UPGRADES ? '@long' : [] }, async ({ project, site }) => {
    test.slow();
    await checkCases({ project, site }, table);
  });
}
