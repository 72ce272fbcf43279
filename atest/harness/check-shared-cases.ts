import { SCOPED, SINGLE } from '../cases/drift.js';
import { CIRCUMSTANCES, OVERLAYS } from '../cases/obstacles.js';
import { PROPOSALS } from '../cases/proposals.js';
import { RECORDS } from '../cases/records.js';
import { OTHER_ELEMENT, PASSING, WRONG_OUTCOME } from '../cases/regressions.js';
import { SAME_PAGE } from '../cases/same-page.js';
import { UPGRADES } from '../cases/upgrades.js';
import { pagesOf, touchedOn } from './check-cases.js';
import { test as base, expect } from './fixtures.js';
import { translate } from './translate.js';

/** The tables of Playwright's cases, in three parts. */
const SHARED = [
  { title: 'chains, lists and elements that are gone', tables: [SCOPED, OTHER_ELEMENT, PROPOSALS] },
  { title: 'single locators and wrong results', tables: [SINGLE, WRONG_OUTCOME, RECORDS, SAME_PAGE] },
  { title: 'passing tests, obstacles and releases', tables: [PASSING, OVERLAYS, UPGRADES, CIRCUMSTANCES] },
];

/** Cases whose translation tests nothing under WebDriver, with or without the plugin. */
const UNFIT = {
  'label-lost-its-field': 'A label is translated to an XPath for the field inside it, and this field is beside it.',
  'day-of-this-month': 'The translation searches inside the first day, and the text is that of another day.',
  'enabled-a-moment-later': 'Nothing waits for the button to be enabled, so the click races the timer of the page.',
};

const TAKES_THE_FIRST = 'WebDriver takes the first of several matches, so nothing fails.';
const SENDS_KEYS = 'WebDriver types key by key, so the form gets its value and nothing fails.';

/** Cases that end otherwise under both clients, and why. */
const DIFFERENT = {
  'row-now-twice': { wants: 'passed', touches: ['edit Olu'], why: TAKES_THE_FIRST },
  'text-now-twice': { wants: 'passed', why: TAKES_THE_FIRST },
  'label-now-twice': { wants: 'passed', why: TAKES_THE_FIRST },
  'message-shown-twice': { wants: 'passed', why: TAKES_THE_FIRST },
  'page-left-hidden-from-roles': {
    wants: 'passed',
    touches: ['book'],
    why: 'A search by text does not heed aria-hidden.',
  },
  'value-wiped-before-a-submit': { wants: 'passed', touches: ['guest', 'send'], why: SENDS_KEYS },
  'form-that-listens-to-keys': { wants: 'passed', why: SENDS_KEYS },
  'moved-into-a-frame': { wants: 'failed', touches: [], why: 'A locator cannot enter a frame.' },
  'id-moved-to-a-wrapper': { wants: 'failed', touches: [], why: 'The search finds the wrapper, so it is not stale.' },
};

/**
 * Declares the tests of one client. `fixture` gives its project, `fits` tells whether it can run a case, and `testOf`
 * writes one. `different` has the cases that end otherwise under this client alone.
 */
export function testSharedCases({ name: clientName, fixture, client, different: own, fits, testOf }) {
  const test = base.extend({ client: fixture });
  const different = { ...DIFFERENT, ...own };
  const translated = (tables) =>
    tables
      .flatMap(Object.entries)
      .map(([name, testCase]) => ({ name, ...testCase, code: translate(testCase.steps, client) }))
      .filter((testCase) => testCase.code && fits(testCase));

  test(`every case that is named as unfit or different under ${clientName} is one that is translated`, () => {
    const names = translated(SHARED.flatMap(({ tables }) => tables)).map(({ name }) => name);
    expect(Object.keys({ ...UNFIT, ...different }).filter((name) => !names.includes(name))).toEqual([]);
  });

  for (const { title, tables } of SHARED) {
    test(`under ${clientName} a case ends as under Playwright, unless it is named: ${title}`, { tag: '@long' }, async ({
      client: project,
    }) => {
      test.slow();
      const cases = translated(tables)
        .filter(({ name }) => !(name in UNFIT) && new RegExp(process.env.ATEST_ONLY ?? '').test(name))
        .map((testCase) => ({ touches: [], ...testCase, ...different[testCase.name] }));
      test.skip(cases.length === 0, 'ATEST_ONLY picks no case of these tables');
      project.suite(cases.map(testOf).join('\n'));
      await checkSharedCases(project, cases);
    });
  }
}

/** Runs translated cases, whose suite has been written: green, changed, and patched where only a locator was healed. */
async function checkSharedCases(project, cases) {
  const { site } = project;
  project.commit();
  const run = async (chosen, release, env = {}) => {
    site.touches = [];
    site.pages = Object.fromEntries(chosen.flatMap((testCase) => pagesOf(testCase.name, testCase, release, site)));
    const grep = ` (${chosen.map(({ name }) => name).join('|')})$`;
    const { tests, output } =
      chosen.length > 0 ? await project.run({ grep, env: { BIDI: '1', SITE: site.url, ...env } }) : { tests: {} };
    expect(Object.keys(tests), output).toHaveLength(chosen.length);
    return chosen.map((testCase) => ({
      ...testCase,
      ...tests[testCase.name],
      touched: touchedOn(site, testCase.name),
    }));
  };

  const recorded = cases.filter(({ before }) => before);
  for (const result of await run(recorded, 'before'))
    expect.soft([result.outcome, result.said], explain(result, 'green')).toEqual(['passed', '']);

  const results = await run(cases, 'after', { CHANGED: '1' });
  for (const result of results)
    expect
      .soft([result.outcome, ...result.touched], explain(result, 'changed'))
      .toEqual([result.wants, ...result.touches]);
  expect(project.summary().degraded).toEqual([]);

  const isDrift = (finding) => finding.class === 'locator-drift';
  const relocated = results.filter(({ outcome, findings }) => outcome === 'healed' && findings.every(isDrift));
  if (relocated.length > 0) project.git('apply', 'heal-report/heal.patch');
  for (const result of await run(relocated, 'after', { HEAL_MODE: 'off' }))
    expect.soft([result.outcome, ...result.touched], explain(result, 'patched')).toEqual(['passed', ...result.touches]);
}

const explain = ({ name, code, why, said, error }, phase) =>
  [`${name} (${phase})`, code, why, said, error?.message?.slice(0, 120)].filter(Boolean).join('\n');
