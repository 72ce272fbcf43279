import { expect, test } from '@playwright/test';
import { pagesOf, touchedOn } from './check-cases.js';

/**
 * Runs a table of changes under Mocha, as `checkCases` does under Playwright. `steps` has the code of Selenium or WebdriverIO, and `error`
 * matches the message of a test that fails. The patched run is of the cases with a `patch`.
 */
export async function checkWebDriverCases(project, table, env = {}) {
  const { site, prelude = '' } = project;
  const cases = Object.entries(table).filter(([name]) => new RegExp(process.env.ATEST_ONLY ?? '').test(name));
  test.skip(cases.length === 0, 'ATEST_ONLY picks no case of this table');
  project.suite(
    `${prelude}
${cases.map(([name, { steps }]) => `it('${name}', async function () {\n  await open('/${name}/');\n  ${steps}\n}); // ${name}`).join('\n')}`,
  );
  project.commit();
  const run = async (chosen, release, more) => {
    site.touches = [];
    site.pages = Object.fromEntries(chosen.flatMap(([name, testCase]) => pagesOf(name, testCase, release, site)));
    const grep = ` (${chosen.map(([name]) => name).join('|')})$`;
    const { tests, output } = chosen.length > 0 ? await project.run({ grep, env: { ...env, ...more } }) : { tests: {} };
    expect(Object.keys(tests), output).toHaveLength(chosen.length);
    return chosen.map(([name, testCase]) => ({ name, ...testCase, got: tests[name], touched: touchedOn(site, name) }));
  };
  const explain = ({ name, got }, phase) => `${name} (${phase})\n${got.said}\n${got.error?.message}`;

  for (const result of await run(
    cases.filter(([, { before }]) => before),
    'before',
  ))
    expect.soft([result.got.outcome, result.got.said], explain(result, 'green')).toEqual(['passed', '']);
  for (const result of await run(cases, 'after', { CHANGED: '1' })) {
    const {
      name,
      got,
      touched,
      wants,
      touches = [],
      says = wants === 'healed' ? /^locator-drift/ : /^$/,
      error,
    } = result;
    expect.soft([got.outcome, ...touched], explain(result, 'changed')).toEqual([wants, ...touches]);
    expect.soft(got.said, name).toMatch(says);
    if (error) expect.soft(got.error?.message, name).toMatch(error);
  }
  expect.soft(project.summary().degraded).toEqual([]);

  const codeOf = (name) => project.read('a.test.js').split(`it('${name}'`)[1].split(`// ${name}`)[0];
  const written = Object.fromEntries(cases.map(([name]) => [name, codeOf(name)]));
  if (project.has('heal-report/heal.patch')) project.git('apply', 'heal-report/heal.patch');
  for (const [name, { patch }] of cases) {
    if (patch) expect.soft(codeOf(name), name).toContain(patch);
    else expect.soft(codeOf(name), name).toBe(written[name]);
  }
  for (const result of await run(
    cases.filter(([, { patch }]) => patch),
    'after',
    { HEAL_MODE: 'off' },
  ))
    expect
      .soft([result.got.outcome, ...result.touched], explain(result, 'patched'))
      .toEqual(['passed', ...(result.touches ?? [])]);
}
