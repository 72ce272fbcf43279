import { expect } from './fixtures.js';

export const byName = (name, role = 'button') => `page.getByRole('${role}', { name: '${name}' })`;
export const shows = (text) => `await expect(page.locator('#out')).toHaveText('${text}');`;
export const button = (id, words, says = id) =>
  `<button id="${id}" is="${id}" onclick="out.textContent = '${says}'">${words}</button>`;
export const page = (html) => `<h1>Berth 4</h1>${html}<p id="out"></p>`;
export const specOf = (name, steps) =>
  `test('${name}', async ({ page }) => {\n  await page.goto('/${name}/');\n  ${steps.join('\n  ')}\n});`;

/** Writes a test for each `[before, after, ...steps]`, runs them green unless `isCold`, and serves the changed pages. */
export async function release({ project, site }, cases, { isCold = false, config } = {}) {
  const serve = (side) => {
    for (const [name, sides] of Object.entries(cases)) site.pages[`/${name}/`] = page(sides[side]);
  };
  project.configure({ use: { actionTimeout: 2500 }, fullyParallel: true, ...config });
  project.spec(
    Object.entries(cases)
      .map(([name, [, , ...steps]]) => specOf(name, steps))
      .join('\n'),
  );
  project.commit();
  serve(0);
  if (!isCold) expect((await project.run()).code).toBe(0);
  serve(1);
  site.touches = [];
}

export async function repair(project, args, options) {
  const { code, stdout, stderr } = await project.cli(['repair', '--json', ...args], options);
  expect(code, stderr).toBeLessThan(2);
  return { code, stderr, ...JSON.parse(stdout) };
}

export const addedLines = (project) =>
  project
    .git('diff', '-U0')
    .split('\n')
    .filter((line) => /^\+[^+]/.test(line))
    .map((line) => line.slice(1).trim());
