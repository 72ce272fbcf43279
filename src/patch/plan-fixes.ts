import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { toLiteral } from '../selector/to-code.js';
import { applyEdits } from './apply-edits.js';
import { type Fix, type FixPlan, PLAN_VERSION, type PlanInput } from './fix-plan.js';
import { hashOf } from './recover-original.js';
import { toHunks } from './to-hunks.js';

/** Turns confirmed heals of selectors written as plain literals into source edits. */
export async function planFixes({ root, findings }: PlanInput): Promise<FixPlan> {
  const fixes = new Map<string, Fix>();
  for (const { id, finding, confirmed, tests } of findings) {
    const site = finding.chain[0]?.stack[0];
    const plain = finding.replacement?.alternatives.find(({ selector }) => !selector.includes('internal:'));
    if (!confirmed || finding.outcome !== 'healed' || !site || !plain) continue;
    const text = readFileSync(resolve(root, site.file), 'utf8');
    const before = toLiteral(finding.selector);
    const start = text.indexOf(before, text.split('\n', site.line - 1).join('\n').length);
    if (start < 0) continue;
    const edits = [{ start, before, after: toLiteral(plain.selector) }];
    const fixId = hashOf(`${site.file}:${start}`).slice(0, 8);
    const hunk = toHunks(text, applyEdits(text, edits), 0);
    const change = { id: fixId, findingIds: [id], file: site.file, line: site.line, hunk, tests, edits };
    fixes.set(fixId, { ...change, fileHash: hashOf(text), scope: 'local', otherUsers: [], state: 'confirmed' });
  }
  return { version: PLAN_VERSION, fixes: [...fixes.values()], suggestions: [], unrepairedTests: [] };
}
