import { expect, test } from 'vitest';
import { PLAYWRIGHT } from '../../src/selector/playwright/dialect.js';
import { expectPatch, ScratchProject, SPEC, sideOf, spec } from './scratch-project.js';

const OLD = "page.locator('#«old¦new»')";
const OTHER = "page.locator('#other')";
const chain = (inner) => `internal:chain=${JSON.stringify(inner)}`;

const PLACES = Object.entries({
  inline: (inner, outer) => spec('', `await ${inner}.within(${outer}).click();`),
  'before more calls': (inner, outer) => spec('', `await ${inner}.within(${outer}).first().getByText('Go').click();`),
  'in variables': (inner, outer) => spec('', `const a = ${inner}, b = ${outer};\nawait a.within(b).click();`),
  'in a page object': (inner, outer) =>
    spec(
      `class Form { constructor(page) { this.a = ${inner}; this.b = ${outer}; } get save() { return this.a.within(this.b); } }`,
      'await expect(new Form(page).save).toBeVisible();',
    ),
  nested: (inner, outer) => spec('', `await ${inner}.within(${outer}.within(page.locator('main'))).click();`),
});

test.for(PLACES)('either side of `within` is patched at its own place: %s', async ([, write]) => {
  await expectPatch(write(OLD, OTHER));
  await expectPatch(write(OTHER, OLD));
});

test.for([
  [`await ${OLD}.within(${OTHER}).click();`, '#other >> #new'],
  [`await page.«locator('#old')¦getByText('Go')».within(${OTHER}).click();`, '#other >> internal:text="Go"i'],
  [`await ${OLD}.within(${OTHER})«¦.first()».click();`, '#other >> #new >> nth=0'],
])('a heal that lays out the inner locator is put back into it: %s', async ([body, healed]) => {
  const files = { [SPEC]: spec('', body) };
  const project = new ScratchProject(sideOf(files, 1));
  const { fixes } = await project.plan(() => [healed]);
  expect(project.changed(files, fixes)).toEqual(sideOf(files, 2));
});

test('the page is never made the argument of `within`', async () => {
  const files = { [SPEC]: spec('', `const b = ${OTHER};\nawait page.locator('#old').within(b).click();`) };
  const { fixes } = await new ScratchProject(files).plan(() => ['#new']);
  expect(fixes).toEqual([]);
});

test.for([
  ['.a .b', 3],
  [`.a >> ${chain('.b')}`, 3],
  ['.a >> internal:has-text="Go"i', 3],
  ['.a >> nth=0', 2],
  ['.a >> internal:or=".b"', 2],
])('the inner locator %s gives %i units, and is printed as it was', ([inner, length]) => {
  const selector = `#scope >> ${chain(inner)}`;
  const units = PLAYWRIGHT.parse(selector);
  expect([units.length, PLAYWRIGHT.print(units)]).toEqual([length, selector]);
});
