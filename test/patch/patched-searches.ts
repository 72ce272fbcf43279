import { expect } from 'vitest';
import { applyEdits } from '../../src/patch/apply-edits.js';
import { planFixes } from '../../src/patch/plan-fixes.js';
import { dialectOf } from '../../src/selector/dialects.js';
import { ScratchProject, sideOf } from './scratch-project.js';

const FILE = 'a.test.js';
const TEST = { id: 't', title: 't', file: FILE, line: 1, project: 'selenium' };

/**
 * Plans the fixes for a file of a WebDriver suite. Each step is `[calls, selector, ...alternatives]`, where `calls` are the texts at which
 * its frames start, innermost first. One with no alternatives has worked.
 */
export async function patched(code, ...steps) {
  const [before, after] = [1, 2].map((side) => sideOf({ code }, side).code);
  const { root } = new ScratchProject({ [FILE]: before });
  const placeOf = (text) => {
    const lines = before.slice(0, before.indexOf(text)).split('\n');
    return { file: FILE, line: lines.length, column: lines.at(-1).length + 1 };
  };
  const input = { root, findings: [], uses: [], suite: {}, onCarryFault: expect.unreachable };
  for (const [calls, selector, ...found] of steps) {
    const stack = calls.map(placeOf);
    const replacement = { selector: found[0], locator: '', alternatives: found.map((next) => ({ selector: next })) };
    const where = {
      selector,
      locator: dialectOf(selector).toCode(selector),
      page: '/',
      stack,
      chain: [{ method: 'findElement', selector, stack }],
    };
    const finding = {
      ...where,
      action: 'findElement',
      class: 'locator-drift',
      outcome: 'healed',
      trail: [],
      replacement,
    };
    if (found.length > 0) input.findings.push({ id: selector, finding, confirmed: true, tests: [TEST] });
    else input.uses.push({ use: { selector, page: '/', sites: stack }, tests: [TEST] });
  }
  const plan = await planFixes(input);
  expect(
    applyEdits(
      before,
      plan.fixes.flatMap(({ edits }) => edits),
    ),
  ).toBe(after);
  return plan;
}
