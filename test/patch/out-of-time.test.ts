import { expect, test, vi } from 'vitest';
import { REFUSED, renamed, ScratchProject, SPEC, spec } from './scratch-project.js';

// In place of a clock, work on a selector with `slow` in it is what runs out of time.
const TOO_SLOW = vi.hoisted(() => new Error('too slow'));
vi.mock('../../src/patch/deadline.js', () => ({
  Deadline: class {
    msLeft = 1;
    run(work) {
      try {
        return work();
      } catch (error) {
        if (error !== TOO_SLOW) throw error;
      }
    }
  },
}));
vi.mock('../../src/patch/trace/trace-finding.js', async (original) => {
  const real = await original();
  const traceFinding = (finding, sources) => {
    if (finding.selector.includes('slow-to-trace')) throw TOO_SLOW;
    return real.traceFinding(finding, sources);
  };
  return { ...real, traceFinding };
});
vi.mock('../../src/patch/rewrite/rewrite-chain.js', async (original) => {
  const real = await original();
  const rewriteChain = (segments, parts, guard) => {
    if (parts.some(({ source }) => source.includes('slow-to-write'))) throw TOO_SLOW;
    return real.rewriteChain(segments, parts, guard);
  };
  return { ...real, rewriteChain };
});

test('a heal with no time for its edits gets advice, and only its own source is kept from the others', async () => {
  const project = new ScratchProject({
    [SPEC]: spec(
      "const LIST = '.old';",
      "await page.locator(LIST).locator('.slow-to-write').click();",
      'await page.locator(LIST).click();',
      "await page.click('#old');",
    ),
  });
  const onCarryFault = vi.fn();
  const plan = await project.plan(renamed, SPEC, { onCarryFault });
  expect(onCarryFault).toHaveBeenCalledOnce();
  expect(plan.unplanned).toEqual(['.old >> .slow-to-write']);
  expect(plan.suggestions.map(({ text }) => text)).toEqual([expect.stringContaining('planning ran out of time')]);
  expect(project.changed({ [SPEC]: '' }, plan.fixes)[SPEC]).toMatch(/LIST = '\.old'[\s\S]*click\('#new'\)/);
});

test('no file is edited that a refusal may rest on which there was no time to trace', async () => {
  const project = new ScratchProject({
    [SPEC]: "import './refused';\nimport './shares';\nimport './apart';",
    'list.ts': "export const list = (page) => page.locator('.old');",
    'refused.ts': spec("import { list } from './list';", "await list(page).locator('.slow-to-trace').click();"),
    'shares.ts': spec("import { list } from './list';", 'await list(page).click();'),
    'apart.ts': spec('', "await page.click('#old');"),
  });
  const plan = await project.plan((step) => (step.selector.includes('slow') ? REFUSED : renamed(step)), SPEC, {
    onCarryFault() {},
  });
  expect(plan.fixes.map(({ file }) => file)).toEqual(['apart.ts', 'shares.ts']);
  expect(plan.unplanned).toEqual(['.old >> .slow-to-trace']);
});
