import { SCOPED, SINGLE } from '../cases/drift.js';
import { CIRCUMSTANCES, OVERLAYS } from '../cases/obstacles.js';
import { PROPOSALS } from '../cases/proposals.js';
import { RECORDS } from '../cases/records.js';
import { OTHER_ELEMENT, PASSING, WRONG_OUTCOME } from '../cases/regressions.js';
import { UPGRADES } from '../cases/upgrades.js';
import { pagesOf, touchedOn } from '../harness/check-cases.js';
import { expect, test } from '../harness/fixtures.js';
import { toSelenium } from '../harness/to-selenium.js';

const TABLES = [
  SINGLE,
  SCOPED,
  OTHER_ELEMENT,
  WRONG_OUTCOME,
  PROPOSALS,
  RECORDS,
  PASSING,
  OVERLAYS,
  UPGRADES,
  CIRCUMSTANCES,
];

const CASES = TABLES.flatMap(Object.entries)
  .map(([name, testCase]) => ({ name, ...testCase, code: toSelenium(testCase.steps) }))
  .filter(
    ({ name, code, use = {} }) =>
      code && Object.keys(use).every((key) => key === 'heal') && new RegExp(process.env.ATEST_ONLY ?? '').test(name),
  );

// Playwright heals each case that wants it, which healing.spec.ts checks.
test('the cases that can be written for Selenium come to no harm, and nine in ten heals are made', {
  tag: '@long',
}, async ({ selenium, site }) => {
  test.setTimeout(900_000);
  for (const half of [0, 1])
    selenium.suite(
      CASES.filter((_, index) => index % 2 === half)
        .map(testOf)
        .join('\n'),
      `${half}.test.js`,
    );
  selenium.commit();
  const run = async (cases, release, env = {}) => {
    site.touches = [];
    site.pages = Object.fromEntries(cases.flatMap((testCase) => pagesOf(testCase.name, testCase, release, site)));
    const args = ['--parallel', '--jobs=2', `--grep= (${cases.map(({ name }) => name).join('|')})$`];
    const { tests, output } =
      cases.length > 0 ? await selenium.run({ args, env: { BIDI: '1', SITE: site.url, ...env } }) : { tests: {} };
    expect(Object.keys(tests), output).toHaveLength(cases.length);
    return cases.map((testCase) => ({ ...testCase, ...tests[testCase.name], touched: touchedOn(site, testCase.name) }));
  };
  const isSame = (a, b) => a.join() === b.join();

  const green = await run(
    CASES.filter(({ before }) => before),
    'before',
  );
  expect(green.filter(({ findings, outcome }) => outcome === 'passed' && findings.length > 0).map(explain)).toEqual([]);
  // Such a case leans on Playwright's own waiting, or on a role or a text that its translation does not find.
  const unfit = green.filter(({ outcome }) => outcome !== 'passed');
  const results = await run(
    CASES.filter(({ name }) => !unfit.some((other) => other.name === name)),
    'after',
  );
  expect(selenium.summary().degraded).toEqual([]);
  const { fixes } = JSON.parse(selenium.read('heal-report/fixes.json'));

  const isRight = ({ outcome, wants, touched, touches = [] }) => outcome === wants && isSame(touched, touches);
  const others = results.filter((result) => !isRight(result));
  // Selenium takes the first of several matches, and clicks a disabled button. That is no doing of ours.
  const plain = await run(others, 'after', { HEAL_MODE: 'off' });
  const asPlain = (result, index) =>
    result.outcome === plain[index].outcome && isSame(result.touched, plain[index].touched);
  const isShort = ({ outcome, touched, touches = [] }, index) =>
    outcome === 'failed' && plain[index].outcome === 'failed' && isSame(touched, touches.slice(0, touched.length));
  expect
    .soft(others.filter((result, index) => !asPlain(result, index) && !isShort(result, index)).map(explain))
    .toEqual([]);

  const healed = results.filter((result) => result.wants === 'healed' && isRight(result));
  const missed = others.filter(({ wants, outcome }) => wants === 'healed' && outcome === 'failed');
  console.log(
    `${results.length} cases for Selenium: ${healed.length} of ${healed.length + missed.length} heals made.`,
    ...(process.env.ATEST_VERBOSE ? [['', ...others.map(explain), 'unfit:', ...unfit.map(explain)].join('\n\n')] : []),
  );
  expect
    .soft(healed.length / (healed.length + missed.length), missed.map(explain).join('\n\n'))
    .toBeGreaterThanOrEqual(0.9);

  const isDrift = ({ findings }) => findings.every((finding) => finding.class === 'locator-drift');
  const hasFix = ({ name }) => fixes.some(({ tests }) => tests.some(({ title }) => title === `suite › ${name}`));
  expect.soft(healed.filter((result) => isDrift(result) && !hasFix(result)).map(explain)).toEqual([]);
  selenium.git('apply', 'heal-report/heal.patch');
  if (process.env.ATEST_VERBOSE) console.log(selenium.git('diff', '-U0', '--word-diff'));
  const patched = await run(healed.filter(isDrift), 'after', { HEAL_MODE: 'off' });
  // Selenium does not wait for a disabled button, so with healing off its click may reach nothing.
  const isMended = ({ outcome, touched, touches = [], after }) =>
    outcome === 'passed' && (isSame(touched, touches) || (touched.length === 0 && /disabled/.test(String(after))));
  expect(patched.filter((result) => !isMended(result)).map(explain)).toEqual([]);
});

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

const explain = ({ name, code, outcome, wants, touched, said, error }) =>
  [`${name}: ${outcome}, wants ${wants}, touched ${touched}`, code, said, error?.message?.slice(0, 120)].join('\n');
