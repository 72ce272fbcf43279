import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const axe = createRequire(import.meta.url)('axe-core');

export const urlOf = (project) => pathToFileURL(project.path('heal-report/index.html')).href;

/** `«a¦b»` is `a` before the release and `b` after it. */
export const sideOf = (text, side) => text.replace(/«(.*?)¦(.*?)»/gs, `$${side}`);

/** What axe finds wrong with the page, and whether it is wider than its window. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const result = await page.evaluate('axe.run()');
  const isTooWide = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  return [...result.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(isTooWide ? ['too wide'] : [])];
}
