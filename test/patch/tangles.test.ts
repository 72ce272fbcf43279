// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings here are source code
import { test } from 'vitest';
import { expectPatch, IMPORT, renamed, SPEC, spec } from './scratch-project.js';

const ID = "'#«old¦new»'";
const times = (count, write) => Array.from({ length: count }, (_, index) => write(index));

test.for(
  Object.entries({
    'a function that calls itself in several ways': spec(
      `function path(n) { if (n === 0) return 'ul'; if (n === 1) return path(n - 1); if (n === 2) return path(n - 2); if (n === 3) return path(n - 3); return path(n - 4); }`,
      'await page.click(`${path(3)} .«old¦new»`);',
    ),
    'a variable that is built up from itself': spec(
      '',
      "let scope = 'ul';\nscope = scope + ' a';\nscope = `${scope} b`;\nscope = `${scope} i`;\nscope = `${scope} u`;\nawait page.click(`${scope} .«old¦new»`);",
    ),
    'a helper that tries again': spec(
      'const press = (page, id, left) => (left > 1 ? press(page, id, left - 2) : left ? press(page, id, left - 1) : page.click(id));',
      `await press(page, ${ID}, 3);`,
    ),
    'components that pass their root on': spec(
      `class Node { constructor(public page, public root) {}
${times(5, (index) => `child${index}() { return new Node(this.page, this.root); }`).join('\n')}
open() { return this.page.click(\`\${this.root} .«old¦new»\`); } }`,
      "await new Node(page, 'ul').child1().open();",
    ),
    'a variable that is built up from itself many times': spec(
      '',
      `let scope = ${ID};\nscope = scope + ' a';\nawait page.click(scope);\n${times(30, (index) => `scope = scope + ' b${index}';`).join('\n')}`,
    ),
    'a locator that is narrowed many times': spec(
      '',
      `let row = page.locator(${ID});\n${times(30, (index) => `if (!page) row = row.locator('b${index}');`).join('\n')}\nawait row.click();`,
    ),
    'a field that is set from itself many times': spec(
      `class Form { ids = { save: ${ID} };
${times(12, (index) => `step${index}() { this.ids = { ...this.ids, ...this.ids.more${index} }; }`).join('\n')} }`,
      'await page.click(new Form().ids.save);',
    ),
    'pages that hand their page to each other': spec(
      `class Base { constructor(public page) {} open() { return this.page.click(\`.«old¦new» \${this.page.address}\`); } }
${times(40, (index) => `class Page${index} extends Base { ${times(5, (next) => `to${next}() { return new Page${next}(this.page); }`).join(' ')} }`).join('\n')}`,
      'await new Page0(page).to1().open();',
    ),
    'several overrides of page': `${IMPORT}const it = test${times(4, () => '.extend({ page: async ({ page }, use) => { await use(page); } })').join('')};
it('t', async ({ page }) => { await page.click(\`.«old¦new» \${page.address}\`); });`,
    'modules that export each other': {
      [SPEC]: spec("import * as ui from './a';", `await page.click(\`\${ui['no' + 'ne'] ?? ui.SAVE} a\`);`),
      'a.ts': "export * from './b';\nexport * from './c';",
      'b.ts': "export * from './a';\nexport * from './c';",
      'c.ts': `export * from './a';\nexport const SAVE = ${ID};`,
    },
  }),
)('planning ends, with the fix, for %s', ([, files]) => expectPatch(files));

const OVERRIDDEN = `import { mergeTests, test as base } from 'playwright-heal';
const first = base.extend({ save: ({}, use) => use(${ID}) });
const other = base.extend({ cancel: ({}, use) => use('#cancel') });`;

test.for(
  Object.entries({
    'hands it on':
      'first.extend({ save: ({ save }, use) => use(save) }).extend({ save: ({ save: id }, use) => use(id) })',
    'adds to it':
      'first.extend({ save: ({ save }, use) => use(`${save} a`) }).extend({ save: ({ save }, use) => use(`${save} b`) })',
    'is a method': 'first.extend({ async save({ save }, use) { await use(`${save} a`); } })',
    'extends merged tests': 'mergeTests(first, other).extend({ save: ({ save }, use) => use(`${save} a`) })',
  }),
)('an override that %s is followed to the fixture that it overrides', ([, extended]) =>
  expectPatch({
    [SPEC]: "import { test } from './fixtures';\ntest('t', async ({ page, save }) => { await page.click(save); });",
    'fixtures.ts': `${OVERRIDDEN}\nexport const unrelated = base.extend({ save: ({}, use) => use('#save') });\nexport const test = ${extended};`,
  }),
);

test('sixty page objects with one base class are planned within the timeout', () =>
  expectPatch(
    spec(
      `class Base { constructor(protected page) {} open() { return this.page.click(this.root); } }
${times(60, (index) => `class Page${index} extends Base { root = '#${index % 2 ? '«old¦new»' : 'p'}-${index}'; }`).join('\n')}`,
      ...times(60, (index) => `await new Page${index}(page).open();`),
    ),
    renamed,
  ));
