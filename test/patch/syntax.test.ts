import { expect, test } from 'vitest';
import { SourceFile } from '../../src/patch/source/source-file.js';
import { expectPatch, SPEC, spec } from './scratch-project.js';

const open = (text) => new SourceFile('a.ts', 'a.ts', text, true);

test.for(
  Object.entries({
    "a parameter's decorator": 'class Form { constructor(@inject() private page) {} save(@log id) {} }',
    'one in a class that is exported with its own': 'export @service class Form { save(@log id) {} }',
    'a decorator that only experimentalDecorators allows': 'class Form { @steps().named save(@log id) {} }',
    'a deferred import': "import defer * as data from './data';",
    'a type and a value of one name': "import type { Form } from './form';\nfunction Form() {}\nnamespace Form {}",
  }),
)('a file with %s is read, and can be edited', ([, code]) => {
  const source = open(`${code}\npage.click('#old');`);
  expect(source.callsOf('click')).toHaveLength(1);
  expect(source.acceptsText(`${code}\npage.click('#new');`)).toBe(true);
});

test.for(["page.click('#new);", 'const again = ({ page, page }) => {};'])('an edit may not bring in %s', (edited) => {
  const code = 'class Form { save(@log id) {} }';
  expect(open(code).acceptsText(`${code}\n${edited}`)).toBe(false);
});

test('a selector is followed through a decorated parameter', () =>
  expectPatch({
    [SPEC]: spec("import { Form } from './form';", "await new Form(page, '#«old¦new»').save();"),
    'tsconfig.json': '{ "compilerOptions": { "experimentalDecorators": true } }',
    'form.ts': `const inject = () => () => {};
export class Form { constructor(@inject() private page, @inject() private id) {} save() { return this.page.click(this.id); } }`,
  }));
