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
const LOCATORS = [
  (id) => `page.locator('.${id}')`,
  (id) => `page.getByTestId('${id}')`,
  (id) => `page.locator('#in-${id}').locator('.${id}')`,
  (id) => `page.locator('.${id}').first()`,
  (id) => `page.locator('p').filter({ has: page.locator('.${id}') }).locator('.${id}')`,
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
  together: fc.array(fc.constantFrom(...LOCATORS), { minLength: 3, maxLength: 3 }),
  onlyVisible: fc.boolean(),
  hasHandler: fc.boolean(),
});

/** Gives the pages by path, and a spec file without its import. */
export function randomPrograms(seed, count) {
  const programs = fc.sample(program, { seed, numRuns: count, unbiased: true });
  return {
    pages: Object.fromEntries(programs.map((each, index) => [`/p${index}`, pageOf(each)])),
    spec: PRELUDE + programs.map(testOf).join('\n'),
  };
}

const PRELUDE = `
const said = [];
const attempt = (promise) => promise.then(
  (value) => said.push(value ?? null),
  (error) => said.push([error.name, error.message.split('\\n')[0], error.stack.match(/^ +at .*/m)?.[0].replace(/.*[\\\\/]/, '')]),
);
test.afterEach(async ({ page }, info) => {
  info.annotations.push({ type: 'said', description: JSON.stringify([said.splice(0), await page.evaluate('events')]) });
});
`;

function testOf({ steps, together, onlyVisible, hasHandler }, number) {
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
  const handler = `await page.addLocatorHandler(page.locator('#wall'), (wall) => { said.push('handler'); return wall.click(); });
    await page.evaluate('wall.hidden = false'); await attempt(page.locator('#behind').click());`;
  return `test.describe(() => {
  test.use({ locateOnlyVisible: ${onlyVisible} });
  test('program ${number}', async ({ page }) => {
    await page.goto('/p${number}');
    ${[...(hasHandler ? [handler] : []), ...lines, `await Promise.all([${pings.join(', ')}]);`].join('\n    ')}
  });
});`;
}

function pageOf({ steps }) {
  const veil = '<span class="veil" style="position:absolute;inset:0;background:#ccc"></span>';
  const rows = steps.map(({ method: [, kind], state }, index) => {
    const id = `e${index}`;
    const element = (more = '') => MARKUP[kind](`id="${id}" class="${id}" data-testid="${id}" ${more}`, id);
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
    return `<p id="in-${id}" data-state="${state}" style="position:relative">Row ${index} ${html[state] ?? element()}</p>`;
  });
  const pinged = [0, 1, 2].map(
    (index) =>
      `<p id="in-t${index}">${MARKUP.button(`id="t${index}" class="t${index}" data-testid="t${index}"`, index)}</p>`,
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
