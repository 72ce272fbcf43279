import { expect, test } from './harness/fixtures.js';
import { addedLines, button, byName, page, release, repair, shows, specOf } from './harness/repair.js';

const MOOR = [button('main', 'Moor'), button('main', 'Tie up'), `await ${byName('Moor')}.click();`, shows('main')];
const listbox = `<button id="port" role="combobox" onclick="ports.hidden = false">Oslo</button>
<div id="ports" role="listbox" hidden><p role="option" onclick="out.textContent = 'Riga'">Riga</p></div>`;
const tour = `<div class="tour" style="position: fixed; inset: 0; background: #fff"><p>Take the tour</p>
<button onclick="this.parentNode.remove()">Skip</button></div>`;
const sails = (first, second) => `<div>${first}</div><div>${second}</div>`;
const hoist = (says, look = 'sail') =>
  `<button class="${look}" is="${says}" onclick="out.textContent = '${says}'">Hoist</button>`;
const TWINS = [
  hoist('jib', 'hoist'),
  sails(hoist('main'), hoist('jib')),
  `await page.locator('.hoist').click();`,
  shows('jib'),
];

test('repair mends what a run only proposes, adds steps, and leaves the bugs', { tag: '@long' }, async ({
  project,
  site,
}) => {
  await release(
    { project, site },
    {
      reworded: MOOR,
      twice: [
        button('one', 'Load') + button('two', 'Depart'),
        button('one', 'Stow') + button('second', 'Depart', 'two'),
        `await ${byName('Load')}.click();`,
        `await page.locator('#two').click();`,
        shows('two'),
      ],
      twins: TWINS,
      listbox: [
        `<label for="port">Port</label><select id="port" onchange="out.textContent = this.value"><option>Oslo<option>Riga</select>`,
        `<label for="port">Port</label>${listbox}`,
        `await page.getByLabel('Port').selectOption('Riga');`,
        shows('Riga'),
      ],
      menu: [
        `<div><button>Print</button>${button('share', 'Share')}</div><p>Signed</p>`,
        `<div><button>Print</button><button aria-haspopup="menu" onclick="this.after(items.content)">More</button>
      <template id="items">${button('share', 'Share')}</template></div><p>Signed</p>`,
        `await page.locator('#share').click();`,
      ],
      hover: [
        `<p id="crew">Crew ${button('muster', 'Muster')}</p>`,
        `<style>p:not(:hover) button { display: none }</style><p id="crew">Crew ${button('muster', 'Muster')}</p>`,
        `await page.locator('#muster').click();`,
      ],
      tour: [button('sail', 'Sail'), button('sail', 'Sail') + tour, `await page.locator('#sail').click();`],
      retried: [
        button('old', 'Anchor'),
        button('old', 'Drop it'),
        `await expect(() => ${byName('Anchor')}.click({ timeout: 1000 })).toPass({ timeout: 4000 });`,
      ],
      timer: [
        MOOR[0],
        `${MOOR[1]}<script>setTimeout(() => { main.textContent = 'Moor'; }, 4000)</script>`,
        `await ${byName('Moor')}.click({ timeout: 15_000 });`,
      ],
      pays: [button('plan', 'Try it'), button('plan', 'Pay now'), `await ${byName('Try it')}.click();`],
      gone: [button('a', 'Refuel') + button('b', 'Wash'), button('b', 'Wash'), `await page.locator('#a').click();`],
      broken: [
        button('sum', 'Count', '12'),
        button('sum', 'Tally', '13'),
        `await ${byName('Count')}.click();`,
        shows('12'),
      ],
      untouched: [button('ok', 'Wave'), button('ok', 'Wave'), `await page.locator('#ok').click();`],
    },
    { config: { workers: 2 } },
  );
  const { code, tests, edits, left } = await repair(project, ['--yes']);

  expect(addedLines(project)).toEqual([
    `await ${byName('Tie up')}.click();`,
    `await ${byName('Stow')}.click();`,
    "await page.locator('#second').click();",
    expect.stringMatching(/^await page\.locator\(.*\)\.click\(\);$/),
    "await page.getByLabel('Port').click();",
    "await page.getByRole('option', { name: 'Riga', exact: true }).click();",
    `await ${byName('More')}.click();`,
    expect.stringContaining('.hover()'),
    expect.stringContaining('addLocatorHandler'),
    `await expect(() => ${byName('Drop it')}.click({ timeout: 1000 })).toPass({ timeout: 4000 });`,
  ]);
  expect([code, tests]).toEqual([1, { total: 13, mended: 8, left: 3 }]);
  expect(Object.fromEntries(left.map(({ title, reason }) => [title, reason]))).toEqual({
    pays: expect.stringContaining('The "Pay now" button under "Berth 4" was not tried, since it may pay'),
    gone: expect.stringContaining('The Refuel button under "Berth 4" is gone'),
    broken: expect.stringContaining('The page shows "13" where the test expects "12"'),
  });
  expect([site.touched('pays'), site.touched('gone')]).toEqual([[], []]);
  expect(
    edits
      .filter(({ written }) => !written)
      .map(({ kind, unproven }) => `${kind}: ${unproven}`)
      .sort(),
  ).toEqual([
    'expected-value: It changes what the test demands, so only you can judge it.',
    'locator: Its tests get further with it, and still fail.',
  ]);
  expect(project.has(`heal-report/${edits[0].picture}`)).toBe(true);
  expect(project.read('heal-report/repair.md')).toMatch(/# To review: .*Tie up/);
});

test('the user accepts, rejects or picks, and a rejected edit is not offered again', { tag: '@long' }, async ({
  project,
  site,
}) => {
  const either = [hoist('jib', 'hoist'), sails(hoist('main'), hoist('jib')), `await page.locator('.hoist').click();`];
  const sum = [
    button('sum', 'Count', '12'),
    button('sum', 'Count', '13'),
    `await page.locator('#sum').click();`,
    shows('12'),
  ];
  await release({ project, site }, { reworded: MOOR, either, sum });
  const first = await repair(project, [], { input: 'n\n1\ny\ny\n' });
  expect(first.stderr).toContain('This changes an expected value.');
  expect([first.left.map(({ title }) => title), site.touched('either').at(-1)]).toEqual([['reworded'], 'jib']);
  expect(addedLines(project).at(-1)).toBe(shows('13'));
  expect(project.read('heal-decisions.jsonl')).toContain('"decision":"reject"');
  expect(project.has('.heal/rejected.json')).toBe(false);

  project.commit();
  site.touches = [];
  expect(await repair(project, ['--yes', '--', '-g', 'reworded'])).toMatchObject({ code: 1, edits: [] });
  expect(site.touched('reworded')).toEqual([]);
});

test("with no record, repair goes by the locator's words and the app's history", { tag: '@long' }, async ({
  project,
  site,
}) => {
  const cases = {
    words: [
      '',
      button('kit-anchor-button', 'Drop it', 'down') + button('kit-sail-button', 'Set it'),
      `await page.locator('#ui-anchor').click();`,
      shows('down'),
    ],
    history: [
      '',
      button('tie-up', 'Go') + button('wash', 'Wash'),
      `await page.locator('#moor').click();`,
      shows('tie-up'),
    ],
    neighbour: ['', button('pager-next', 'Next'), `await page.locator('#pager-last').click();`],
  };
  project.write({ 'app.html': '<button id="moor">Go</button>\n' });
  await release({ project, site }, cases, { isCold: true, config: { use: { actionTimeout: 1500 } } });
  project.write({ 'app.html': '<button id="tie-up">Go</button>\n' });
  project.commit('Rename the button');
  await project.run();
  const { left, edits } = await repair(project, ['--yes', '--last-failed']);
  expect(addedLines(project)).toEqual([
    "await page.locator('#kit-anchor-button').click();",
    "await page.locator('#tie-up').click();",
  ]);
  expect(edits[1].evidence).toEqual([expect.stringContaining('source'), expect.stringContaining('not compared')]);
  expect([left.map(({ title }) => title), site.touched('neighbour')]).toEqual([['neighbour'], []]);
});

test('an edit that breaks a test outside the filter is not written, however that test imports it', {
  tag: '@long',
}, async ({ project, site }) => {
  project.configure({ use: { actionTimeout: 1500 } });
  project.write({ 'berth.ts': `export const moor = (page) => ${byName('Moor')}.click();\n` });
  project.spec(`import { moor } from './berth';\n${specOf('north', ['await moor(page);'])}`);
  project.spec(specOf('south', ["await require(['.', 'berth'].join('/')).moor(page);"]), 'b.spec.ts');
  project.commit();
  site.pages = { '/north/': page(MOOR[0]), '/south/': page(MOOR[0]) };
  await project.run();
  site.pages['/north/'] = page(MOOR[1]);
  const { code, edits } = await repair(project, ['--yes', '--', '--grep', 'north']);
  expect([code, edits]).toMatchObject([
    1,
    [{ written: false, unproven: 'It breaks "south", which passes without it.' }],
  ]);
  expect(addedLines(project)).toEqual([]);
});

test('a set-up project and a serial group are repaired, and verify keeps a fix in the group', { tag: '@long' }, async ({
  project,
  site,
}) => {
  project.configure({
    projects: [
      { name: 'setup', testMatch: 'setup.spec.ts' },
      { name: 'main', testMatch: 'a.spec.ts', dependencies: ['setup'] },
    ],
  });
  project.spec(specOf('setup', MOOR.slice(2)), 'setup.spec.ts');
  project.spec(`test.describe.serial('a trip', () => {
  let page;
  test('starts', async ({ browser }) => {
    page = await browser.newPage();
    await page.goto('/trip/');
  });
  test('goes on', async () => {
    await page.locator('#sail').click();
  });
});`);
  project.commit();
  site.pages = { '/setup/': page(MOOR[0]), '/trip/': page(button('sail', 'Sail')) };
  await project.run();
  site.pages['/trip/'] = page(button('depart', 'Sail'));
  await project.run();
  expect((await project.cli(['verify'])).stdout).toContain('1 verified and kept, 0 rolled back');

  project.git('checkout', '.');
  site.pages['/setup/'] = page(MOOR[1]);
  expect(await repair(project, ['--yes'])).toMatchObject({ code: 0, tests: { total: 3, mended: 2, left: 0 } });
  expect(addedLines(project)).toEqual(["await page.locator('#depart').click();", `await ${byName('Tie up')}.click();`]);
});

test("repair loses none of the user's work, and keeps to its time", { tag: '@long' }, async ({ project, site }) => {
  const inProof = `if (process.env.HEAL_MODE === 'off') await page.goto('/proof');`;
  await release({ project, site }, { reworded: [...MOOR, inProof] }, { config: { timeout: 600_000 } });
  const written = project.read('a.spec.ts');
  const saved = `${written}// Mine\n`;

  const isProving = new Promise((resolve) => {
    site.pages['/proof'] = resolve;
  });
  const { child, done } = project.startCli(['repair', '--yes']);
  await isProving;
  expect(project.read('a.spec.ts')).toBe(written);
  project.write({ 'a.spec.ts': saved });
  child.kill('SIGINT');
  expect(await done).toMatchObject({ code: 2, stderr: expect.stringContaining('interrupted') });
  expect(project.read('a.spec.ts')).toBe(saved);

  expect(await project.cli(['repair', '--yes'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('a.spec.ts has uncommitted changes'),
  });
  site.pages['/reworded/'] = () => {};
  expect(await repair(project, ['--yes', '--max-time', '2'])).toMatchObject({ code: 1, ranOutOfTime: true });
  expect(project.read('a.spec.ts')).toBe(saved);
});
