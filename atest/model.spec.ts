import { test as base, expect } from './harness/fixtures.js';
import { httpError, ModelServer, picks, picksText } from './harness/model-server.js';
import { QUICK_TEST } from './harness/quick-test.js';
import { MODEL_CASES } from './model-cases.js';

const test = base.extend({
  model: async ({}, use) => {
    const model = await new ModelServer().start();
    await use(model);
    model.stop();
  },
});

const cases = Object.entries(MODEL_CASES);
const forEachCase = (value) => Object.fromEntries(cases.map(([name]) => [name, value(name)]));

test('a model heals what the rules refuse, cannot heal the twins, and is not needed twice', { tag: '@long' }, async ({
  project,
  site,
  model,
}) => {
  test.slow();
  project.configure({ use: { heal: { pictures: 'off', modelRoles: ['locator'] } } });
  const specs = cases.map(
    ([name, { step, before }]) => `test('${name}', { tag: '${before ? '@recorded' : '@new'}' }, async ({ page }) => {
      await page.goto('/${name}');
      page.setDefaultTimeout(process.env.GREEN ? 0 : 1200);
      await page.${step};
    });`,
  );
  project.write({ 'quick.ts': QUICK_TEST, 'a.spec.ts': ["import { test } from './quick';", ...specs].join('\n') });

  /** Gives each case's outcome, and the elements that it touched. */
  const run = async (release, options) => {
    site.touches = [];
    site.pages = Object.fromEntries(cases.map(([name, pages]) => [`/${name}`, pages[release]]));
    const liked = cases.map(([, { picks }]) => picks[release]);
    model.requests = [];
    model.answer = picks((entries) => entries.find(({ text }) => liked.some((words) => text.includes(words))));
    const { tests } = await project.run(options);
    return forEachCase((name) => [tests[name]?.attempt.status === 'passed', ...new Set(site.touched(name))]);
  };
  const refused = forEachCase(() => [false]);
  const healed = forEachCase(() => [true, 'right']);

  await run('before', { args: ['--grep=@recorded'], env: { ...model.env, GREEN: '1' } });
  expect(project.summary().status).toBe('passed');
  expect(model.requests).toEqual([]);

  expect.soft(await run('after'), 'the rules alone').toEqual(refused);

  expect.soft(await run('twin', { env: model.env }), 'the twins').toEqual(refused);
  const outcomes = project.findings().map(({ test, finding }) => [test.title, finding.outcome]);
  expect.soft(Object.fromEntries(outcomes)).toEqual(forEachCase(() => 'refused'));
  expect.soft(project.summary().degraded).toEqual([]);

  expect.soft(await run('after', { env: model.env }), 'with the model').toEqual(healed);
  const { findings, tokens } = project.summary();
  expect.soft(findings.map(({ by, state }) => `${by} ${state}`)).toEqual(cases.map(() => 'model confirmed'));
  expect.soft(tokens.calls).toBe(model.requests.length);

  expect.soft(await run('after', { env: model.env }), 'from memory').toEqual(healed);
  expect(model.requests).toEqual([]);
});

test('planted secrets reach no prompt and no report, in any role', async ({ project, site, model }) => {
  project.configure({ use: { actionTimeout: 2000 } });
  project.spec(`test('pays', async ({ page }) => {
    await page.goto('/pay?session=' + process.env.TYPED + 'query');
    await page.getByLabel('Password').fill(process.env.TYPED + 'password');
    await page.getByLabel('Nickname').fill(process.env.TYPED + 'nickname');
    await page.getByRole('button', { name: 'Pay' }).click();
  });`);
  const form = (rest) => `<script>const key = 'PLANTEDscript'; document.cookie = 'id=PLANTEDcookie';</script>
    <!-- PLANTEDcomment --><input type="hidden" value="PLANTEDhidden">
    <label>Password <input type="password"></label>
    <label>Nickname <input oninput="echo.textContent = 'Hello ' + value"></label><p id="echo"></p>
    <label>Card <input value="PLANTEDprefilled"></label><label>Note <textarea>PLANTEDnote</textarea></label>
    <div contenteditable>PLANTEDeditor</div><a href="/reset?token=PLANTEDlink">Reset</a>${rest}`;
  const env = { ...model.env, HEAL_API_KEY: 'PLANTEDkey', HEAL_VISION: 'true', TYPED: 'PLANTED' };
  site.pages['/pay'] = form('<button>Pay</button>');
  await project.run({ env });

  const many = Array.from('ABCDEFGHIJ', (letter) => `<button>Topic ${letter}</button>`).join('');
  site.pages['/pay'] = form(`<button data-token="PLANTEDattribute">Settle</button>${many}`);
  model.answer = picksText('nothing', { explanation: 'The button was replaced.' });
  const { tests, output } = await project.run({ env });
  expect(tests.pays.passed).toBe(false);
  expect(model.requests.map(({ role }) => role)).toEqual(['locator', 'locator', 'vision', 'root-cause']);
  expect(model.requests[1].text).toContain('Hello');
  expect(model.transcript).not.toContain('PLANTED');
  const report = ['summary.json', 'events.jsonl', 'index.html'].map((file) => project.read(`heal-report/${file}`));
  expect(report.join() + output).not.toContain('PLANTED');
  expect(project.read('heal-report/index.html')).toContain('The button was replaced.');
});

test("with a bad key, the rules still heal, Playwright's error is kept, and the fault is told once", {
  tag: '@long',
}, async ({ project, site, model }) => {
  project.configure({ use: { actionTimeout: 2000 } });
  project.spec(`for (const name of ['Save', 'Send']) test(name, async ({ page }) => {
    await page.goto('/');
    await page.getByRole('button', { name }).click();
  });
  test('by the rules', async ({ page }) => {
    await page.goto('/');
    await page.locator('#first_name').fill('Ada');
  });`);
  site.pages['/'] = '<button>Keep</button><input id="firstName">';
  model.answer = () => httpError(401, 'Unknown key');
  const { tests } = await project.run({ env: model.env });
  expect(Object.values(tests).map(({ passed }) => passed)).toEqual([false, false, true]);
  expect(tests.Send.errors[0].message).toContain('locator.click: Timeout');
  expect(model.requests).toHaveLength(1);
  expect(project.summary().degraded).toEqual([{ part: 'model', reason: expect.stringContaining('refused the key') }]);
});

test('triage names the class of an unknown failure, and heals nothing', async ({ project, site, model }) => {
  project.configure({ use: { actionTimeout: 2000 } });
  project.spec(`test('a', async ({ page }) => {
    await page.goto('/');
    await page.locator('p').fill('text');
  });`);
  site.pages['/'] = '<p>Not a field</p>';
  model.answer = picksText('nothing', { className: 'form-state' });
  const { tests } = await project.run({ env: model.env });
  expect(tests.a.passed).toBe(false);
  expect(tests.a.diagnoses).toEqual([expect.stringMatching(/^form-state: /)]);
});

const button = (id, words) => `<button id="${id}" is="${id}">${words}</button>`;
const berth = (html) => `<h1>Berth 4</h1>${button('chart', 'Chart')}${html}`;
const MOOR = `await page.getByRole('button', { name: 'Moor' }).click({ timeout: 2000 });`;

/** Runs a test for each page green on a button "Moor", and then serves that page. */
async function reword({ project, site }, pages, from = 'playwright-heal') {
  project.configure({ use: { heal: { pictures: 'off', modelRoles: ['locator'], stepBudget: 3000 } } });
  const specs = Object.keys(pages).map(
    (name) => `test('${name}', async ({ page }) => {\n  await page.goto('/${name}');\n  ${MOOR}\n});`,
  );
  project.write({ 'quick.ts': QUICK_TEST, 'a.spec.ts': [`import { test } from '${from}';`, ...specs].join('\n') });
  project.commit();
  for (const name of Object.keys(pages)) site.pages[`/${name}`] = berth(button('main', 'Moor'));
  expect((await project.run()).code).toBe(0);
  for (const [name, html] of Object.entries(pages)) site.pages[`/${name}`] = berth(html);
  site.touches = [];
}

test('a model settles new words, lifts nothing else, and is checked against the page as it is then', async ({
  project,
  site,
  model,
}) => {
  const changesOnCall = `<script>fetch('/call').then(() => { main.textContent = 'Cast off'; fetch('/changed'); })</script>`;
  await reword(
    { project, site },
    {
      same: button('main', 'Tie up'),
      slow: button('main', 'Make fast'),
      other: button('main', 'Drift'),
      changing: button('main', 'Dock') + changesOnCall,
      roleless: '<div id="main" is="main" onclick="">Tie up</div>',
      broken: button('main', 'berth.actions.tie_up') + button('new', 'Tie up'),
      sending: button('main', 'Send request'),
    },
    './quick',
  );
  const call = new Promise((resolve) => Object.assign(site.pages, { '/call': (_, response) => resolve(response) }));
  const changed = new Promise((resolve) =>
    Object.assign(site.pages, { '/changed': (_, response) => resolve(response.end()) }),
  );
  const sensible = picksText('Tie up', { isSame: (...words) => !words.includes('Drift') });
  model.answer = async (request) => {
    if (request.words[1] === 'Dock') await Promise.all([call.then((response) => response.end()), changed]);
    // Longer than the step's own budget.
    if (request.words[1] === 'Make fast') await new Promise((resolve) => setTimeout(resolve, 3500));
    return sensible(request);
  };
  const { tests } = await project.run({ env: { ...model.env, HEAL_DISABLE: 'timing' } });
  expect(site.touches).toEqual([
    { page: 'same', element: 'main' },
    { page: 'slow', element: 'main' },
  ]);
  expect(tests.same.healed).toEqual([
    expect.stringContaining(
      'the model says that "Moor" and "Tie up" mean the same, whichever it is shown first. The model chose it',
    ),
  ]);
  const asked = (name) =>
    project
      .findings()
      .find(({ test }) => test.title === name)
      .finding.trail.find(({ remedy }) => remedy === 'ask-model')?.why;
  expect(['other', 'changing', 'roleless', 'sending'].map(asked)).toEqual([
    'The model says that "Moor" and "Drift" mean different things, whichever it is shown first.',
    expect.stringContaining("The model's choice was rejected: "),
    undefined,
    expect.stringContaining('The model was not asked, because '),
  ]);
  expect(project.summary().degraded).toEqual([]);
});

test('repair holds back what a trusted model takes for another action, and one that always agrees heals nothing', {
  tag: '@long',
}, async ({ project, site, model }) => {
  await reword({ project, site }, { other: button('main', 'Drift') });
  model.answer = () => 'same';
  expect((await project.run({ env: model.env })).code).toBe(1);
  expect(project.summary().degraded).toEqual([{ part: 'model', reason: expect.stringContaining('only ranks') }]);

  model.answer = picksText('Drift', { isSame: () => false });
  const { left, edits } = JSON.parse((await project.cli(['repair', '--yes', '--json'], { env: model.env })).stdout);
  expect(left[0].reason).toContain('was not tried, since the model takes its words to mean something else.');
  expect([edits, site.touches]).toEqual([[], []]);
});

test('repair tries first what the model ranks first, even if it failed the canaries', { tag: '@long' }, async ({
  project,
  site,
  model,
}) => {
  project.spec(
    `test('a', async ({ page }) => {\n  await page.goto('/');\n  await page.locator('.hoist').click({ timeout: 2000 });\n});`,
  );
  project.commit();
  site.pages['/'] = '<button class="hoist" is="old">Hoist</button>';
  await project.run();
  site.pages['/'] = ['main', 'jib']
    .map((name) => `<div><button id="${name}" is="${name}">Hoist</button></div>`)
    .join('');
  for (const name of ['jib', 'main']) {
    site.touches = [];
    model.answer = (request) => (request.role === 'wording' ? 'same' : picksText(`id="${name}"`)(request));
    expect((await project.cli(['repair', '--yes'], { env: model.env })).code).toBe(0);
    expect(new Set(site.touched())).toEqual(new Set([name]));
    project.git('checkout', '.');
  }
});
