import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { sitesOf } from '../../src/events/link.js';
import { applyEdits } from '../../src/patch/apply-edits.js';
import { planFixes } from '../../src/patch/plan-fixes.js';
import { toCode } from '../../src/selector/playwright/calls.js';
import { rehearse } from './rehearse.js';

export const SPEC = 'a.spec.ts';
export const IMPORT = "import { expect, test } from 'playwright-heal';\n";

/** A spec file with one test for each body. */
export const spec = (head, ...bodies) =>
  `${IMPORT}${head}\n${bodies.map((body, index) => `test('t${index}', async ({ page }) => {\n${body}\n});\n`).join('')}`;

/** In a file's text, `«a¦b»` reads `a` before the patch and `b` after it. */
export const sideOf = (files, side) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replace(/«(.*?)¦(.*?)»/gs, `$${side}`)]));

export const REFUSED = { outcome: 'refused' };

/** The app in which every `old` in a selector is now `new`. */
export const renamed = ({ selector }) => (selector.includes('old') ? [selector.replaceAll('old', 'new')] : undefined);

export class ScratchProject {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'playwright-heal-patch-')));
  reportDir = join(this.root, 'heal-report');

  constructor(files) {
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true }));
    this.write(files);
  }

  write(files) {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, file)), { recursive: true });
      writeFileSync(join(this.root, file), text);
    }
  }

  read = (file) => readFileSync(join(this.root, file), 'utf8');

  git(args, input) {
    const settings = ['user.name=test', 'user.email=test@example.com', 'core.autocrlf=false'];
    return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: this.root,
      input,
      stdio: 'pipe',
    }).toString();
  }

  commit() {
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add tests']]) this.git(args);
  }

  /**
   * Runs the spec and plans its fixes. For each step, `app` gives nothing if the locator works, the alternatives if it
   * is healed, or the fields in which the finding differs from a heal.
   */
  async plan(app = renamed, entry = SPEC, more = {}) {
    const suite = { files: [entry], folders: ['.'], projects: [''], testIdAttributes: ['data-hook'] };
    const onCarryFault = (error) => expect.unreachable(error.stack);
    const input = { root: this.root, findings: [], uses: [], suite, onCarryFault, ...more };
    this.steps = await rehearse(this.root, entry);
    for (const { test, ...step } of this.steps) {
      const { selector, page, stack, chain } = step;
      const answer = app(step);
      if (!answer) {
        input.uses.push({ use: { selector, page, sites: [...stack, ...sitesOf(chain)] }, tests: [test] });
        continue;
      }
      const { alternatives, confirmed = true, ...fields } = Array.isArray(answer) ? { alternatives: answer } : answer;
      const all = alternatives?.map((each) => (typeof each === 'string' ? { selector: each } : each));
      const finding = {
        ...step,
        class: 'locator-drift',
        outcome: 'healed',
        locator: toCode(selector),
        replacement: all && { selector: all[0].selector, locator: toCode(all[0].selector), alternatives: all },
        trail: [{ remedy: 'relocate', result: fields.outcome === 'refused' ? 'skipped' : 'worked' }],
        ...fields,
      };
      input.findings.push({
        id: selector,
        finding,
        confirmed: confirmed && finding.outcome === 'healed',
        tests: [test],
      });
    }
    const plan = await planFixes(input);
    this.write({ 'heal-report/fixes.json': JSON.stringify(plan) });
    return plan;
  }

  /** The given files with these changes made. */
  changed(files, changes) {
    const editsTo = (file) => changes.filter((change) => change.file === file).flatMap(({ edits }) => edits);
    return Object.fromEntries(Object.keys(files).map((file) => [file, applyEdits(this.read(file), editsTo(file))]));
  }
}

/** Checks the exact patched text, then runs it: each step must use its old selector or one that the page confirmed. */
export async function expectPatch(marked, app = renamed) {
  const files = typeof marked === 'string' ? { [SPEC]: marked } : marked;
  const entry = Object.keys(files).find((file) => file.includes('.spec.'));
  const project = new ScratchProject(sideOf(files, 1));
  const plan = await project.plan(app, entry);
  const patched = project.changed(files, plan.fixes);
  expect(patched).toEqual(sideOf(files, 2));
  project.write(patched);
  const after = await rehearse(project.root, entry);
  for (const [index, step] of project.steps.entries()) {
    const answer = app(step);
    const isRepaired = Array.isArray(answer) && !plan.unrepairedTests.includes(step.test.id);
    if (isRepaired) expect(answer.map((each) => each.selector ?? each)).toContain(after[index].selector);
    else if (!answer) expect(after[index].selector).toBe(step.selector);
  }
  return plan;
}
