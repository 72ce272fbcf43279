import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hash } from '../../portable/text.js';
import { groupFindings } from '../../reporter/group-findings.js';
import type { LogEntry } from '../../reporter/log-entry.js';
import { splitAtFrame } from '../../selector/locator.js';
import { parseSelector } from '../../selector/playwright/parse.js';
import { printSelector } from '../../selector/playwright/print.js';
import type { Case } from './read-corpus.js';

/** Writes a case for each confirmed heal and each refusal of a locator whose page was saved. Gives their names. */
export function addCases(log: LogEntry[], dir: string): { added: string[]; unsaved: number } {
  const groups = groupFindings(log).filter(
    ({ finding, confirmed }) => finding.class === 'locator-drift' && (confirmed || finding.outcome === 'refused'),
  );
  const added = groups.flatMap(({ id, occurrences, confirmed }) => {
    const { finding } = occurrences.find((occurrence) => occurrence.finding.savedCase) ?? {};
    if (!finding?.savedCase) return [];
    const { html, record } = finding.savedCase;
    const name = `${id}-${hash(html)}`;
    const testCase: Case = {
      id: name,
      selector: inFrame(finding.selector),
      action: finding.action,
      expected: confirmed && finding.replacement ? inFrame(finding.replacement.selector) : null,
      ...(record && { record: JSON.parse(record) }),
    };
    mkdirSync(join(dir, name), { recursive: true });
    writeFileSync(join(dir, name, 'new.html'), `<!doctype html><meta charset="utf-8">${html}\n`);
    // A case that is there already may have been corrected since.
    try {
      writeFileSync(join(dir, name, 'cases.json'), `${JSON.stringify([testCase])}\n`, { flag: 'wx' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    return [name];
  });
  return { added, unsaved: groups.length - added.length };
}

/** A saved page is one frame's document. */
const inFrame = (selector: string): string => printSelector(splitAtFrame(parseSelector(selector)).inner);
