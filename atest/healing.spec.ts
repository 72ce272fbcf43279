import { FAILS_LATER, NESTED_AND_SNAPSHOTS, NEVER_FAILS } from './cases/call-sites.js';
import { SCOPED, SINGLE } from './cases/drift.js';
import { CAUSES, EFFECTS } from './cases/effects.js';
import { CIRCUMSTANCES, OVERLAYS } from './cases/obstacles.js';
import { PROPOSALS } from './cases/proposals.js';
import { RECORDS } from './cases/records.js';
import { OTHER_ELEMENT, PASSING, WRONG_OUTCOME } from './cases/regressions.js';
import { SAME_PAGE } from './cases/same-page.js';
import { UPGRADES } from './cases/upgrades.js';
import { AT_ONCE, NOTICES, RETRIED } from './cases/waiting.js';
import { checkCases } from './harness/check-cases.js';
import { test } from './harness/fixtures.js';

// Each test starts three runs, so small tables share one. A case that only the matcher decides goes in test/match/cases.
const TESTS = {
  'a stale locator is healed and patched, and no data gets into it': [SINGLE, RECORDS],
  'only the stale part of a chain, list or frame changes': [SCOPED, NESTED_AND_SNAPSHOTS],
  'another element, a wrong page, a wrong result or a proposal stays a failure': [
    OTHER_ELEMENT,
    WRONG_OUTCOME,
    PROPOSALS,
  ],
  'a passing test stays as it is, and a failure that is thrown later or retried is healed': [
    PASSING,
    NEVER_FAILS,
    FAILS_LATER,
    RETRIED,
  ],
  'a heal comes once the page has settled, and an overlay goes only where that decides nothing': [
    AT_ONCE,
    NOTICES,
    OVERLAYS,
  ],
  "timing, viewport, form state, texts, another item's page, a hidden twin and a tooltip": [CIRCUMSTANCES, SAME_PAGE],
  'a healed test is held to its baseline, and no remedy does the job of the app': [EFFECTS, CAUSES],
  'a control that a release has moved, hidden or rebuilt is found': [UPGRADES],
};

for (const [title, tables] of Object.entries(TESTS)) {
  test(title, { tag: tables.includes(UPGRADES) ? '@long' : [] }, async ({ project, site }) => {
    test.slow();
    await checkCases({ project, site }, Object.assign({}, ...tables));
  });
}
