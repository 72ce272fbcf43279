// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings here are source code
import { test } from 'vitest';
import { expectPatch, renamed, SPEC, spec } from './scratch-project.js';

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
    'modules that export each other': {
      [SPEC]: spec("import * as ui from './a';", `await page.click(\`\${ui['no' + 'ne'] ?? ui.SAVE} a\`);`),
      'a.ts': "export * from './b';\nexport * from './c';",
      'b.ts': "export * from './a';\nexport * from './c';",
      'c.ts': `export * from './a';\nexport const SAVE = ${ID};`,
    },
  }),
)('planning ends, with the fix, for %s', ([, files]) => expectPatch(files));

test('sixty page objects with one base class are planned within the timeout', () =>
  expectPatch(
    spec(
      `class Base { constructor(protected page) {} open() { return this.page.click(this.root); } }
${times(60, (index) => `class Page${index} extends Base { root = '#${index % 2 ? '«old¦new»' : 'p'}-${index}'; }`).join('\n')}`,
      ...times(60, (index) => `await new Page${index}(page).open();`),
    ),
    renamed,
  ));
