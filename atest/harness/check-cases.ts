import { expect, test } from '@playwright/test';
import { OF_STEPS } from '../../src/reasons/of-steps.js';
import { QUICK_TEST } from './quick-test.js';

/**
 * Runs a table of changes: green on each `before`, then on each `after`, then patched with healing off.
 *
 * - `before` is a page, or pages by path; with none there is no green run. `after` is the same, or pairs to replace.
 * - `steps` is the test's body, and `use` its options. `timeout` is for each action; `testTimeout` replaces it.
 * - `wants` is `healed`, `failed` or `passed`. `touches` lists the `is` of every element reached, in order.
 * - `because` is the key of the reason why a step is refused, or `element` for any reason that is about the element.
 *   A case with none must have no refusal.
 * - `says` matches the annotation, `warns` the warning, and `patch` is a text that the patched test must hold,
 *   or a pattern for it. `proposes` says whether the diagnosis offers an edit to accept.
 * - `error` matches the test's error, and `effect` what a heal's finding says of its effect.
 */
export async function checkCases({ project, site }, table) {
  const cases = Object.entries(table).filter(([name]) => new RegExp(process.env.ATEST_ONLY ?? '').test(name));
  test.skip(cases.length === 0, 'ATEST_ONLY picks no case of this table');
  project.configure({ timeout: 30_000, use: { heal: { pictures: 'off' } } });
  project.write({
    'quick.ts': QUICK_TEST,
    ...Object.fromEntries(cases.map(([name, testCase]) => [`${name}.spec.ts`, specOf(name, testCase)])),
  });
  project.commit();
  const run = async (chosen, release, env) => {
    site.touches = [];
    site.pages = Object.fromEntries(chosen.flatMap(([name, testCase]) => pagesOf(name, testCase, release, site)));
    const grep = `--grep=/ (${chosen.map(([name]) => name).join('|')})$/`;
    const { tests, output } = chosen.length > 0 ? await project.run({ args: [grep], env }) : { tests: {} };
    expect(Object.keys(tests), output).toHaveLength(chosen.length);
    return chosen.map(([name, testCase]) => ({ name, ...testCase, ...tests[name], touched: touchedOn(site, name) }));
  };

  const recorded = cases.filter(([, { before }]) => before);
  for (const result of await run(recorded, 'before')) {
    expect.soft([outcomeOf(result), ...result.warnings], explain(result, 'green')).toEqual(['passed']);
  }
  for (const result of await run(cases, 'after', { CHANGED: '1' })) {
    const { wants, touches = [], says = /(?:)/, warns = /^$/ } = result;
    expect.soft([outcomeOf(result), ...result.touched], explain(result, 'changed')).toEqual([wants, ...touches]);
    expect.soft([...result.healed, ...result.diagnoses].join('\n'), result.name).toMatch(says);
    expect.soft(result.warnings.join('\n'), result.name).toMatch(warns);
    if (result.error) expect.soft(result.errors[0]?.message, result.name).toMatch(result.error);
    if ('proposes' in result)
      expect.soft(/To accept it, use /.test(result.diagnoses.join()), result.name).toBe(result.proposes);
  }
  expect.soft(project.summary().degraded).toEqual([]);
  const log = project.findings();
  for (const [name, { because = '', effect }] of cases) {
    if (effect) expect.soft(log.find(({ test }) => test.title === name).finding.effect, name).toMatch(effect);
    const refusals = log.filter(({ finding, test }) => finding.outcome === 'refused' && test.title === name);
    const keys = refusals.map(({ finding: { reasonKey } }) =>
      because === 'element' && !(reasonKey in OF_STEPS) ? because : reasonKey,
    );
    expect.soft(keys.join(), `the reason of ${name}`).toBe(because);
  }

  if (project.has('heal-report/heal.patch')) project.git('apply', 'heal-report/heal.patch');
  const patched = cases.filter(([, { patch }]) => patch);
  expect
    .soft(project.git('diff', '--name-only').split('\n').filter(Boolean).sort())
    .toEqual(patched.map(([name]) => `${name}.spec.ts`).sort());
  for (const result of await run(patched, 'after', { HEAL_MODE: 'off' })) {
    expect.soft(project.read(`${result.name}.spec.ts`).split('// steps')[1], result.name).toMatch(result.patch);
    expect.soft(outcomeOf(result), explain(result, 'patched')).toBe('passed');
    expect.soft(result.touched, result.name).toEqual(result.touches ?? []);
  }
}

// Only the run that has to fail or heal gets short timeouts, so that a busy machine cannot fail the others.
const specOf = (name, { steps, use = {}, timeout = 1500, testTimeout }) => `import { test, expect } from './quick';
test.use(${JSON.stringify(use)});
test('${name}', async ({ page, context }) => {
  await page.goto('/${name}/');
  if (process.env.CHANGED) ${testTimeout ? `test.setTimeout(Date.now() - test.info()._startWallTime + ${testTimeout})` : `page.setDefaultTimeout(${timeout})`};
  // steps
  ${steps}
});`;

export function pagesOf(name, { before, after = [] }, release, site) {
  const isEdit = Array.isArray(after);
  const given = release === 'before' || isEdit ? before : after;
  const edits = [
    ['{elsewhere}', site.url.replace('127.0.0.1', 'localhost')],
    ...(release === 'after' && isEdit ? after : []),
  ];
  return Object.entries(typeof given === 'object' ? given : { '': given }).map(([path, page]) => [
    `/${name}/${path}`,
    typeof page === 'string' ? edits.reduce((html, [from, to]) => html.replaceAll(from, to), page) : page,
  ]);
}

/** Typing reaches a field once for each key, and checking a box is a click and an edit. */
export const touchedOn = (site, name) => site.touched(name).filter((element, index, all) => element !== all[index - 1]);

const outcomeOf = ({ attempt, healed }) =>
  attempt.status !== 'passed' ? 'failed' : healed.length > 0 ? 'healed' : 'passed';

const explain = ({ name, healed, diagnoses, errors }, phase) =>
  [`${name} (${phase})`, ...healed, ...diagnoses, errors[0]?.message.slice(0, 200)].join('\n');
