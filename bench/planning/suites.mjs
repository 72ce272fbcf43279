// Generated suites, with the events that their workers would send after a release that renamed some ids.
const STEPS_THAT_WORK = 8;
const SPECS_OF_A_PAGE = 10;

const cartWith = (name, id) => `export class ${name} {
  constructor(private page) {}
  save() {
    return this.page.locator('${id}');
  }
  row(name) {
    return this.page.locator(\`.row[data-name="\${name}"]\`);
  }
}
`;
const sharedCart = () => ({ 'pages/cart.ts': cartWith('Cart', '#save') });
const USES_CART = "import { Cart } from '../pages/cart';";
const pageOf = (index) => Math.floor(index / SPECS_OF_A_PAGE);
const eachPage = (count, write) => Array.from({ length: pageOf(count) }, (_, page) => write(page));
const manyCarts = (count) =>
  Object.fromEntries(eachPage(count, (page) => [`pages/${page}.ts`, cartWith('Cart', `#save-${page}`)]));
const fixturesOf = (count) => `import { test as base } from '@playwright/test';
${eachPage(count, (page) => `import { Cart as Cart${page} } from './pages/${page}';`).join('\n')}
export const test = base.extend({
${eachPage(count, (page) => `  cart${page}: ({ page }, use) => use(new Cart${page}(page)),`).join('\n')}
});
`;

/**
 * For each spec file, `stale` gives the step that is healed: its code, its selector, and the page object that makes its
 * locator. `shared` gives the other files, and `fixes` how many edits the patch must have.
 */
export const SHAPES = {
  'the same inline locator': {
    stale: () => ({ code: "page.locator('#save')", selector: '#save' }),
    fixes: (count) => count,
  },
  'a distinct inline locator': {
    stale: (index) => ({ code: `page.locator('#save-${index}')`, selector: `#save-${index}` }),
    fixes: (count) => count,
  },
  'a constant of the same name': {
    stale: () => ({ head: "const SAVE = '#save';", code: 'page.locator(SAVE)', selector: '#save' }),
    fixes: (count) => count,
  },
  'a shared page object': {
    shared: sharedCart,
    stale: () => ({ head: USES_CART, code: 'new Cart(page).save()', selector: '#save', in: ['pages/cart.ts', 4] }),
    fixes: () => 1,
  },
  'a shared helper with distinct arguments': {
    shared: sharedCart,
    stale: (index) => ({
      head: USES_CART,
      code: `new Cart(page).row('item ${index}')`,
      selector: `.row[data-name="item ${index}"]`,
      in: ['pages/cart.ts', 7],
    }),
    fixes: () => 1,
  },
  'one of many page objects': {
    shared: manyCarts,
    stale: (index) => ({
      head: `import { Cart } from '../pages/${pageOf(index)}';`,
      code: 'new Cart(page).save()',
      selector: `#save-${pageOf(index)}`,
      in: [`pages/${pageOf(index)}.ts`, 4],
    }),
    fixes: pageOf,
  },
  'one of many page objects, as a fixture': {
    shared: (count) => ({ ...manyCarts(count), 'fixtures.ts': fixturesOf(count) }),
    stale: (index) => ({
      fixture: `cart${pageOf(index)}`,
      code: `cart${pageOf(index)}.save()`,
      selector: `#save-${pageOf(index)}`,
      in: [`pages/${pageOf(index)}.ts`, 4],
    }),
    fixes: pageOf,
  },
  'an inline locator, refused in every tenth file': {
    stale: (index) => ({
      code: `page.locator('#save-${index}')`,
      selector: `#save-${index}`,
      isRefused: index % 10 === 0,
    }),
    fixes: (count) => count * 0.9,
  },
};

/** The files of a suite, and one test for each spec file. */
export function suiteOf({ shared, stale }, count) {
  const files = { ...shared?.(count) };
  const tests = Array.from({ length: count }, (_, index) => {
    const file = `tests/${index}.spec.ts`;
    const step = stale(index);
    const working = Array.from({ length: STEPS_THAT_WORK }, (_, at) => (at % 2 ? `#tab-${at}` : `#tab-${index}-${at}`));
    const codes = [...working.map((selector) => `page.locator('${selector}')`), step.code];
    files[file] = `import { test } from '${step.fixture ? '../fixtures' : '@playwright/test'}';
${step.head ?? ''}
test('saves', async ({ page, ${step.fixture ?? ''} }) => {
${codes.map((code) => `  await ${code}.click();`).join('\n')}
});
`;
    const at = (path, line, name) => ({
      file: path,
      line,
      column: files[path].split('\n')[line - 1].indexOf(name) + 1,
    });
    const sitesAt = (line) => [at(file, line, 'click'), at(file, line, 'locator')];
    const line = 4 + STEPS_THAT_WORK;
    const [used, built] = sitesAt(line);
    const stack = step.in ? [at(...step.in, 'locator'), at(file, line, /\.(\w+\()/.exec(step.code)[1])] : [built];
    const uses = working.map((selector, order) => ({ selector, page: '/', sites: sitesAt(4 + order) }));
    const events = [
      { type: 'finding', finding: findingOf(step, used, stack) },
      { type: 'uses', uses },
    ];
    return { file, status: step.isRefused ? 'failed' : 'passed', events };
  });
  return { files, tests };
}

function findingOf({ selector, isRefused }, used, stack) {
  const [, mark, from] = /^([#.])([\w-]+)/.exec(selector);
  const fresh = selector.replace(from, `new-${from}`);
  const alternatives = [fresh, `form ${fresh}`, `main >> ${fresh}`].map((each) => ({ selector: each }));
  return {
    class: 'locator-drift',
    outcome: isRefused ? 'refused' : 'healed',
    by: 'rules',
    confidence: 0.9,
    reason: `${selector} is gone.`,
    action: 'click',
    selector,
    locator: `locator('${selector}')`,
    page: '/',
    stack: [used],
    chain: [{ method: 'locator', selector, stack }],
    trail: [{ class: 'locator-drift', remedy: 'relocate', result: isRefused ? 'skipped' : 'worked' }],
    ...(!isRefused && {
      replacement: { selector: fresh, locator: `locator('${fresh}')`, alternatives },
      renames: [{ of: mark === '#' ? 'id' : 'class', from, to: `new-${from}` }],
    }),
  };
}
