import fc from 'fast-check';

// Random programs over the locator API. Each step has an element of its own, in one of these states. A step that can
// succeed gets a long timeout and one that cannot a short one, so that a busy machine changes no result.

/** What each state lacks for good. A passing one is over 250 ms after its step has begun. */
const STATES = {
  ready: [],
  late: [],
  'shown-late': [],
  'uncovered-late': [],
  'enabled-late': [],
  twice: [],
  'late-and-hidden': ['visible'],
  hidden: ['visible'],
  covered: ['hit'],
  disabled: ['enabled'],
  missing: ['attached'],
};
const POINTER = ['visible', 'enabled', 'hit'];

/** The element that a method takes, its arguments before the options, and what it waits for besides its being there. */
const METHODS = [
  ['click', 'button', '', POINTER],
  ['dblclick', 'button', '', POINTER],
  ['hover', 'button', '', ['visible', 'hit']],
  ['check', 'checkbox', '', POINTER],
  ['setChecked', 'checkbox', 'true, ', POINTER],
  ['fill', 'textbox', "'tea', ", ['visible', 'enabled']],
  ['type', 'textbox', "'ab', ", []],
  ['press', 'textbox', "'x', ", []],
  ['focus', 'textbox', '', []],
  ['selectOption', 'combobox', "'L', ", ['visible', 'enabled']],
  ['setInputFiles', 'file', "{ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') }, ", []],
  ['dispatchEvent', 'button', "'ping', {}, ", []],
  ['textContent', 'button', '', []],
  ['getAttribute', 'textbox', "'id', ", []],
  ['inputValue', 'textbox', '', []],
  ['isChecked', 'checkbox', '', []],
];
const MARKUP = {
  button: (attributes, id) => `<button ${attributes}>Go ${id}</button>`,
  checkbox: (attributes) => `<input type="checkbox" ${attributes}>`,
  textbox: (attributes) => `<input ${attributes}>`,
  file: (attributes) => `<input type="file" ${attributes}>`,
  combobox: (attributes) => `<select ${attributes}><option>S<option>L</select>`,
};
const namesOf = (id) => `id="${id}" class="${id}" data-testid="${id}" data-test="${id}'s" title="l'${id} >> &quot;\\"`;
const PLAIN_LOCATORS = [
  (id) => `page.locator('.${id}')`,
  (id) => `page.getByTestId('${id}')`,
  (id) => `page.locator('#in-${id}').locator('.${id}')`,
  (id) => `page.locator('.${id}').first()`,
  (id) => `page.locator('p').filter({ has: page.locator('.${id}') }).locator('.${id}')`,
];
/** Playwright counts quotes even in a bare value or a pattern, and splits a selector at `>>` only outside them. */
const OPEN_QUOTES = [(id) => `page.locator("data-test=${id}'s")`, (id) => `page.getByTitle(/^l'${id} /u)`];
const LOCATORS = [
  ...PLAIN_LOCATORS,
  ...OPEN_QUOTES,
  (id) => String.raw`page.getByTitle('l\'${id} >> "\\')`,
  (id) => `page.locator('p', { hasText: /d'${id}/i }).locator('.${id}')`,
  (id) => `page.locator('xpath=//*[@data-test="${id}' + "'s" + '"]')`,
];

const step = fc.record({
  method: fc.constantFrom(...METHODS),
  state: fc.constantFrom(...Object.keys(STATES)),
  /** With none, the page's own method takes the selector. */
  locator: fc.option(fc.constantFrom(...LOCATORS), { freq: 4, nil: undefined }),
  signal: fc.nat(7).map((number) => number === 0),
});
const program = fc.record({
  steps: fc.array(step, { minLength: 5, maxLength: 5 }),
  together: fc.array(fc.constantFrom(...PLAIN_LOCATORS), { minLength: 3, maxLength: 3 }),
  onlyVisible: fc.boolean(),
  hasHandler: fc.boolean(),
  checked: fc.array(fc.constantFrom(...LOCATORS), { minLength: 2, maxLength: 2 }),
});

/** Gives the pages by path, and a spec file without its import. */
export function randomPrograms(seed, count) {
  const programs = fc.sample(program, { seed, numRuns: count, unbiased: true });
  return {
    pages: { ...Object.fromEntries(programs.map((each, index) => [`/p${index}`, pageOf(each)])), '/fixed': FIXED_PAGE },
    spec: PRELUDE + programs.map(testOf).join('\n') + FIXED_PROGRAMS,
  };
}

const PRELUDE = `
const said = [];
const attempt = (promise) => promise.then(
  (value) => said.push(value ?? null),
  (error) => said.push([error.name, error.message.split('\\n')[0], error.stack.match(/^ +at .*/m)?.[0].replace(/.*[\\\\/]/, '')]),
);
test.afterEach(async ({ page }, info) => {
  info.annotations.push({ type: 'said', description: JSON.stringify([said.splice(0), await page.evaluate('window.events')]) });
});
`;

const FIXED_PAGE = `<h1>Timer</h1><p id="value" class="started">0:00</p><p id="once">Hello</p>
<button id="wall" hidden>Wall</button><button id="behind" data-test="o'hara" hidden>Behind</button>
<script>events = []; onclick = ({ target }) => events.push(target.id)</script>`;

/** What no random program has: steps that nobody awaits, a handler that is stuck, and a query that changes the page. */
const FIXED_PROGRAMS = `
test('unawaited steps at the end', async ({ page }) => {
  await page.goto('/fixed');
  await expect(page.locator('h1')).toBeVisible();
  const steps = (async () => {
    await attempt(page.locator('#value').innerText());
    await attempt(expect(page.locator('#value')).toHaveClass('started'));
    void page.locator('#never').click().catch(() => {});
  })();
  // Plain Playwright wins the race with the hooks only mostly, so its result is taken from steps that are awaited.
  if (process.env.PLAIN) await steps;
});
test('an open quote in a selector whose element comes late', async ({ page }) => {
  await page.goto('/fixed');
  await page.evaluate('setTimeout(() => { behind.hidden = false }, 300)');
  await page.locator("data-test=o'hara").click();
  await attempt(expect(page.locator("data-test=o'hara")).toBeHidden({ timeout: 200 }));
});
test('a handler that leaves its layer', async ({ page }) => {
  await page.goto('/fixed');
  await page.evaluate('wall.hidden = false');
  await page.addLocatorHandler(page.locator('#wall'), () => page.evaluate('behind.hidden = false; events.push("handler")'));
  const error = await page.locator('#behind').click({ timeout: 2000 }).catch((thrown) => thrown);
  said.push(error.name, error.message.match(/^locator.*|waiting for locator\\S*|found .*handler|handler has finished/gm));
  await attempt(Promise.reject(error));
});
test('a selector engine that changes the page', async ({ playwright, browser, baseURL }) => {
  await playwright.selectors.register('hiding', () => ({
    queryAll: (root, css) => [...root.querySelectorAll(css)].map((found) => (queueMicrotask(() => { found.hidden = true; }), found)),
  }));
  const page = await browser.newPage({ baseURL });
  await page.goto('/fixed');
  said.push(await page.isVisible('hiding=#once'));
  await page.close();
});
`;

function testOf({ steps, together, hasHandler, checked: [there, gone], ...program }, number) {
  // That option adds to each selector, which Playwright itself cannot do after an open quote.
  const onlyVisible = program.onlyVisible && !steps.some(({ locator }) => OPEN_QUOTES.includes(locator));
  const lines = steps.map(({ method: [name, , before, waitsFor], state, locator, signal }, index) => {
    const id = `e${index}`;
    const needs = ['attached', ...waitsFor, ...(onlyVisible && locator ? ['visible'] : [])];
    const timeout = STATES[state].some((lack) => needs.includes(lack)) ? 300 : 15_000;
    const options = `{ timeout: ${timeout}${signal ? ', signal: new AbortController().signal' : ''} }`;
    const call = locator
      ? `${locator(id)}.${name}(${before}${options})`
      : `page.${name}('.${id}', ${before}${options})`;
    // Whether a key reaches a field that is about to be shown or enabled is a race in plain Playwright too.
    const isRace = ['type', 'press', 'focus'].includes(name) && /^(shown|enabled)-late$/.test(state);
    return `await page.evaluate('begin("${id}", ${isRace ? 0 : 250})'); await attempt(${call});`;
  });
  const pings = together.map((locator, index) => `${locator(`t${index}`)}.dispatchEvent('ping')`);
  const checks = `await attempt(${there('t0')}.count()); await attempt(expect(${there('t1')}).toBeHidden({ timeout: 200 }));
    await attempt(${gone('none')}.isVisible()); await attempt(expect(${gone('none')}).toBeHidden());`;
  const handler = `await page.addLocatorHandler(page.locator('#wall'), (wall) => { said.push('handler'); return wall.click(); });
    await page.evaluate('wall.hidden = false'); await attempt(page.locator('#behind').click());`;
  return `test.describe(() => {
  test.use({ locateOnlyVisible: ${onlyVisible} });
  test('program ${number}', async ({ page }) => {
    await page.goto('/p${number}');
    ${[...(hasHandler ? [handler] : []), ...lines, checks, `await Promise.all([${pings.join(', ')}]);`].join('\n    ')}
  });
});`;
}

function pageOf({ steps }) {
  const veil = '<span class="veil" style="position:absolute;inset:0;background:#ccc"></span>';
  const rows = steps.map(({ method: [, kind], state }, index) => {
    const id = `e${index}`;
    const element = (more = '') => MARKUP[kind](`${namesOf(id)} ${more}`, id);
    const html = {
      late: `<template>${element()}</template>`,
      'late-and-hidden': `<template>${element('hidden')}</template>`,
      'shown-late': element('hidden'),
      'uncovered-late': element() + veil,
      'enabled-late': element('disabled'),
      twice: element() + element(),
      hidden: element('hidden'),
      covered: element() + veil,
      disabled: element('disabled'),
      missing: '',
    };
    return `<p id="in-${id}" data-state="${state}" style="position:relative">Row d'${id} ${html[state] ?? element()}</p>`;
  });
  const pinged = [0, 1, 2].map(
    (index) => `<p id="in-t${index}">Row d't${index} ${MARKUP.button(namesOf(`t${index}`), index)}</p>`,
  );
  return `${[...rows, ...pinged].join('')}
<button id="wall" hidden onclick="setTimeout(() => { wall.hidden = true; behind.hidden = false }, 1200)">Wall</button><button id="behind" hidden>Behind</button>
<script>
events = [];
for (const type of ['click', 'dblclick', 'input', 'change', 'focusin', 'keydown', 'ping'])
  addEventListener(type, ({ target }) => events.push(type + ' ' + target.id), true);
function begin(id, ms) {
  const row = document.getElementById('in-' + id);
  const change = () => {
    row.querySelector('template')?.replaceWith(row.querySelector('template').content);
    if (!row.dataset.state.endsWith('-late')) return;
    row.querySelector('.veil')?.remove();
    Object.assign(document.getElementById(id), { hidden: false, disabled: false });
  };
  if (ms) setTimeout(change, ms);
  else change();
}
</script>`;
}
