import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { connectAgent } from './harness/agent.js';
import { expect, test } from './harness/fixtures.js';

const button = (id, words) => `<button id="${id}" is="${id}" onclick="out.textContent = '${id}'">${words}</button>`;
const berth = (html) => `<h1>Berth 4</h1><label>Skipper <input oninput="echo.textContent = 'Ahoy ' + value"></label>
  <p id="echo"></p>${button('chart', 'Chart')}${html}<p id="out"></p>`;
const moors = (name, path = name) => `test('${name}', async ({ page }) => {
  await page.goto('/${path}');
  await page.getByLabel('Skipper').fill('PLANTEDname');
  if (process.env.TIME_LEFT) test.setTimeout(Date.now() - test.info()._startWallTime + Number(process.env.TIME_LEFT));
  await page.getByRole('button', { name: 'Moor' }).click();
  await expect(page.locator('#out')).not.toBeEmpty();
});`;

/** Runs the tests green on a button "Moor", and then serves these pages. */
async function release({ project, site }, specs, pages) {
  project.spec(specs.join('\n'));
  project.commit();
  for (const path of Object.keys(pages)) site.pages[`/${path}`] = berth(button('main', 'Moor'));
  expect((await project.run()).code).toBe(0);
  for (const [path, html] of Object.entries(pages)) site.pages[`/${path}`] = berth(html);
  site.touches = [];
}
const clicked = (site) => site.touches.filter(({ element }) => element !== 'input').map(({ element }) => element);

test('an agent mends a paused test, and is refused a known rival', async ({ project, site }) => {
  await release({ project, site }, [moors('a'), moors('b', 'a')], { a: `<div>${button('tie', 'Tie up')}</div>` });
  const timeLeft = 6000;
  const { client, call, ask } = await connectAgent(project, { TIME_LEFT: String(timeLeft) });

  const paused = await ask('start_repair');
  const { pause } = paused;
  expect(paused).toMatchObject({
    state: 'paused',
    step: {
      test: 'a.spec.ts › a',
      action: 'click',
      locator: "getByRole('button', { name: 'Moor' })",
      recorded: 'button "Moor" id="main" (under "Berth 4")',
      evidence: expect.arrayContaining(["getByRole('button', { name: 'Moor' }) finds nothing."]),
      candidates: [{ number: 1, element: 'button "Tie up" id="tie" (under "Berth 4")' }],
      page: expect.stringContaining('"Ahoy ‹1›"'),
    },
    image: { type: 'image' },
  });
  expect(JSON.stringify(paused)).not.toContain('PLANTED');

  const rival = 'it was there on the green run, as another element';
  expect(await ask('try_locator', { pause, locator: 'button' })).toMatchObject({
    count: 2,
    elements: [
      { element: expect.stringContaining('"Chart"'), refused: rival },
      { element: paused.step.candidates[0].element },
    ],
  });
  const refusal = async (choice) => (await ask('choose_element', { pause, ...choice })).refused;
  expect(await refusal({ locator: "page.getByRole('button', { name: /chart/i }).first()" })).toBe(rival);
  expect(await refusal({ locator: 'button' })).toBe('the locator finds 2 elements, and must find one');
  expect(await refusal({ locator: 'button[' })).toBe('the browser cannot run it as a selector');
  expect(await refusal({ locator: "locator('#tie').click()" })).toContain('only calls that make locators');
  expect(await refusal({ locator: 'getByText(process.exit())' })).toContain('only calls that make locators');
  expect(await refusal({ candidate: 9 })).toBe('no candidate has that number');
  expect((await call('apply_fixes')).content[0].text).toContain('A repair is under way');
  // The pause outlasts the test's own timeout.
  await new Promise((resolve) => setTimeout(resolve, timeLeft));
  expect(clicked(site)).toEqual([]);

  // The second test has the same question, and is not paused.
  const { result } = await ask('choose_element', { pause, locator: "getByText('Tie up')" });
  const edit = { written: true, unproven: null, review: expect.stringContaining('A coding agent chose it') };
  expect(result).toMatchObject({ status: 'passed', tests: { mended: 2 }, edits: [edit, edit] });
  expect(new Set(clicked(site))).toEqual(new Set(['tie']));
  await expect(ask('decline_step', { pause })).rejects.toThrow(`No test is in the pause ${pause}`);
  await client.close();
  expect(project.read('a.spec.ts')).toContain("getByRole('button', { name: 'Tie up' })");
});

test('an agent cannot lift a lost role, and a step that it declines or leaves stays failed', { tag: '@long' }, async ({
  project,
  site,
}) => {
  const reworded = button('main', 'Tie up');
  const pages = { a: '<div id="main" is="main" onclick="">Moor</div>', b: reworded, c: reworded };
  await release(
    { project, site },
    Object.keys(pages).map((name) => moors(name)),
    pages,
  );
  // The step's own timeout ends during the second pause.
  project.configure({ use: { actionTimeout: 4000 } });
  project.commit();
  const { client, ask } = await connectAgent(project);

  const { pause, step } = await ask('start_repair', { tests: ['a.spec.ts:2'] });
  expect(step.candidates).toEqual([]);
  expect((await ask('choose_element', { pause, locator: '#main' })).refused).toContain('role');
  expect((await ask('decline_step', { pause })).result).toMatchObject({
    tests: { total: 1 },
    left: [{ title: 'a', reason: expect.stringContaining('The agent declined.') }],
  });

  await ask('start_repair', { grep: ' [bc]$', pauseSeconds: 4 });
  await expect.poll(async () => (await ask('wait_for_repair')).state, { timeout: 100_000 }).toBe('ended');
  expect(await ask('wait_for_repair')).toMatchObject({
    aPauseExpired: true,
    result: {
      edits: [],
      left: [
        { reason: expect.stringContaining('The agent gave no answer within 4 s.') },
        { reason: expect.stringContaining('The agent was no longer there.') },
      ],
    },
  });
  expect([clicked(site), project.git('status', '--short')]).toEqual([[], '']);
  await client.close();
});

const unlessGone = (read) => {
  try {
    return read();
  } catch {
    return '';
  }
};
/** The processes that have this in their environment. */
function processesWith(mark) {
  const all = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return all.filter((pid) => unlessGone(() => readFileSync(`/proc/${pid}/environ`, 'utf8')).includes(mark));
}

function portsOf(pids) {
  const rows = ['tcp', 'tcp6'].flatMap((table) =>
    unlessGone(() => readFileSync(`/proc/net/${table}`, 'utf8')).split('\n'),
  );
  const listening = rows.map((row) => row.trim().split(/\s+/)).filter((cells) => cells[3] === '0A');
  const open = pids.flatMap((pid) =>
    [...unlessGone(() => readdirSync(`/proc/${pid}/fd`))].map((fd) =>
      unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)),
    ),
  );
  return listening.filter((cells) => open.includes(`socket:[${cells[9]}]`));
}

const ENDINGS = {
  'the client disconnects': ({ client }) => client.close(),
  'the server is killed': ({ pid }) => process.kill(pid, 'SIGKILL'),
};
for (const [ending, end] of Object.entries(ENDINGS)) {
  test(`a pause listens on no port, and leaves no process when ${ending}`, { tag: '@long' }, async ({
    project,
    site,
  }) => {
    test.skip(process.platform !== 'linux', 'It reads /proc.');
    await release({ project, site }, [moors('a'), moors('b', 'a')], { a: button('main', 'Tie up') });
    const mark = `${project.folder}/mark`;
    const agent = await connectAgent(project, { MARK: mark });
    expect((await agent.ask('start_repair')).state).toBe('paused');
    // The server, the runner, a worker and a browser.
    expect(processesWith(mark).length).toBeGreaterThanOrEqual(4);
    expect([portsOf(processesWith(mark)), portsOf([process.pid]).length > 0]).toEqual([[], true]);
    await end(agent);
    await expect.poll(() => processesWith(mark), { timeout: 60_000 }).toEqual([]);
    expect([clicked(site), project.git('status', '--short')]).toEqual([[], '']);
  });
}
