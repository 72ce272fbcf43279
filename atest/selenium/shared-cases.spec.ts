import { SCOPED, SINGLE } from '../cases/drift.js';
import { CIRCUMSTANCES, OVERLAYS } from '../cases/obstacles.js';
import { PROPOSALS } from '../cases/proposals.js';
import { RECORDS } from '../cases/records.js';
import { OTHER_ELEMENT, PASSING, WRONG_OUTCOME } from '../cases/regressions.js';
import { SAME_PAGE } from '../cases/same-page.js';
import { UPGRADES } from '../cases/upgrades.js';
import { pagesOf, touchedOn } from '../harness/check-cases.js';
import { expect, test } from '../harness/fixtures.js';
import { toSelenium } from '../harness/to-selenium.js';

/** Cases whose translation tests nothing under Selenium, with or without the plugin. */
const UNFIT = {
  'label-lost-its-field': 'A label is translated to an XPath for the field inside it, and this field is beside it.',
  'day-of-this-month': 'The translation searches inside the first day, and the text is that of another day.',
  'enabled-a-moment-later': 'Nothing waits for the button to be enabled, so the click races the timer of the page.',
};

const TAKES_THE_FIRST = 'Selenium takes the first of several matches, so nothing fails.';
const SENDS_KEYS = 'Selenium types key by key, so the form gets its value and nothing fails.';
const OWN_WAIT = 'What fails is a wait on an element that was found, and such a wait is not healed.';

/** Cases that end otherwise under Selenium, and why. */
const DIFFERENT = {
  'row-now-twice': { wants: 'passed', touches: ['edit Olu'], why: TAKES_THE_FIRST },
  'text-now-twice': { wants: 'passed', why: TAKES_THE_FIRST },
  'label-now-twice': { wants: 'passed', why: TAKES_THE_FIRST },
  'message-shown-twice': { wants: 'passed', why: TAKES_THE_FIRST },
  'hidden-check-meets-a-hidden-twin': { wants: 'passed', why: 'The check is of each match, and both are hidden.' },
  'page-left-hidden-from-roles': { wants: 'passed', touches: ['book'], why: 'An XPath does not heed aria-hidden.' },
  'value-wiped-before-a-submit': { wants: 'passed', touches: ['guest', 'send'], why: SENDS_KEYS },
  'form-that-listens-to-keys': { wants: 'passed', why: SENDS_KEYS },
  'moved-into-a-frame': { wants: 'failed', touches: [], why: 'A locator cannot enter a frame.' },
  'id-moved-to-a-wrapper': { wants: 'failed', touches: [], why: 'The search finds the wrapper, so it is not stale.' },
  'required-fields-filled': { wants: 'failed', touches: ['guest', 'send'], why: OWN_WAIT },
  'cosmetic-text': { wants: 'failed', why: OWN_WAIT },
  'nearest-record-has-the-earlier-text': {
    wants: 'failed',
    why: 'A search is not known to be for a check of the text, so the new text counts against its element.',
  },
};

const TESTS = [
  { title: 'chains, lists and elements that are gone', tables: [SCOPED, OTHER_ELEMENT, PROPOSALS] },
  { title: 'single locators and wrong results', tables: [SINGLE, WRONG_OUTCOME, RECORDS, SAME_PAGE] },
  { title: 'passing tests, obstacles and releases', tables: [PASSING, OVERLAYS, UPGRADES, CIRCUMSTANCES] },
];

const translated = (tables) =>
  tables
    .flatMap(Object.entries)
    .map(([name, testCase]) => ({ name, ...testCase, code: toSelenium(testCase.steps) }))
    .filter(({ code, use = {} }) => code && Object.keys(use).every((key) => key === 'heal'));

test('every case that is named as unfit or different is one that is translated', () => {
  const names = translated(TESTS.flatMap(({ tables }) => tables)).map(({ name }) => name);
  expect(Object.keys({ ...UNFIT, ...DIFFERENT }).filter((name) => !names.includes(name))).toEqual([]);
});

for (const { title, tables } of TESTS) {
  test(`a case ends as under Playwright, unless it is named: ${title}`, { tag: '@long' }, async ({
    selenium,
    site,
  }) => {
    test.slow();
    const cases = translated(tables)
      .filter(({ name }) => !(name in UNFIT) && new RegExp(process.env.ATEST_ONLY ?? '').test(name))
      .map((testCase) => ({ touches: [], ...testCase, ...DIFFERENT[testCase.name] }));
    test.skip(cases.length === 0, 'ATEST_ONLY picks no case of these tables');
    selenium.suite(cases.map(testOf).join('\n'));
    selenium.commit();
    const run = async (chosen, release, env = {}) => {
      site.touches = [];
      site.pages = Object.fromEntries(chosen.flatMap((testCase) => pagesOf(testCase.name, testCase, release, site)));
      const args = [`--grep= (${chosen.map(({ name }) => name).join('|')})$`];
      const { tests, output } =
        chosen.length > 0 ? await selenium.run({ args, env: { BIDI: '1', SITE: site.url, ...env } }) : { tests: {} };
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

    const results = await run(cases, 'after');
    for (const result of results)
      expect
        .soft([result.outcome, ...result.touched], explain(result, 'changed'))
        .toEqual([result.wants, ...result.touches]);
    expect(selenium.summary().degraded).toEqual([]);

    const isDrift = (finding) => finding.class === 'locator-drift';
    const relocated = results.filter(({ outcome, findings }) => outcome === 'healed' && findings.every(isDrift));
    if (relocated.length > 0) selenium.git('apply', 'heal-report/heal.patch');
    for (const result of await run(relocated, 'after', { HEAL_MODE: 'off' }))
      expect
        .soft([result.outcome, ...result.touched], explain(result, 'patched'))
        .toEqual(['passed', ...result.touches]);
  });
}

/** A case with options gets a second driver for the same session. */
function testOf({ name, code, use, timeout = 300 }) {
  const options = JSON.stringify({ ...use?.heal, pictures: 'off' });
  const own = use?.heal ? `heal(new WebDriver(shared.getSession(), shared.getExecutor()), ${options})` : 'shared';
  return `it('${name}', async () => {
  const shared = driver;
  await shared.manage().setTimeouts({ implicit: ${timeout} });
  await shared.manage().deleteAllCookies();
  {
  const driver = ${own};
  await driver.get(process.env.SITE + '/${name}/');
  ${code}
  }
});`;
}

const explain = ({ name, code, why, said, error }, phase) =>
  [`${name} (${phase})`, code, why, said, error?.message?.slice(0, 120)].filter(Boolean).join('\n');
