// One decision a line, in a fixed order and with no dates, so that branches merge by keeping the lines of both.

import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type WriteFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import type { Decision } from '../events/decision.js';
import { ExplainedError, firstLineOf } from '../portable/errors.js';
import { parseEdited, readEdited } from './edited-json.js';

export const DECISIONS_FILE = 'heal-decisions.jsonl';
const VERSION = 1;

/** The fields of each kind, in the order in which they are written. */
const FIELDS = {
  accept: ['id', 'selector', 'before', 'now'],
  forget: ['id', 'selector', 'replacement'],
  reject: ['id', 'what'],
} as const;

const LINE = z.looseObject({
  version: z.optional(z.coerce.number()),
  decision: z.optional(z.enum(['accept', 'forget', 'reject'])),
});

/** The decisions of the project in `root`. Throws an `ExplainedError` that names the first bad line. */
export function readDecisions(root: string): Decision[] {
  const path = join(root, DECISIONS_FILE);
  return (readEdited(path) ?? '').split(/\r\n?|\n/).flatMap((text, index) => {
    if (text.trim() === '') return [];
    const fault = (what: string): ExplainedError => new ExplainedError(`${path}, line ${index + 1}, ${what}.`);
    const line = LINE.safeParse(parseEdited(text.replace(/,\s*$/, ''), path, index + 1)).data;
    if (line?.version !== undefined && line.version > VERSION)
      throw fault(`says version ${line.version}, and this playwright-heal reads up to ${VERSION}. Upgrade it`);
    if (line?.version !== undefined && !line.decision) return [];
    if (!line?.decision) throw fault('must be an object whose "decision" is "accept", "forget" or "reject"');
    const missing = FIELDS[line.decision].find((name) => typeof line[name] !== 'string');
    if (missing) throw fault(`must have a text as its "${missing}"`);
    return line as unknown as Decision;
  });
}

/** Replaces the file at once, so that a full disk or a kill leaves the old one. */
export function writeDecisions(root: string, decisions: Decision[]): void {
  const path = join(root, DECISIONS_FILE);
  const lines = [JSON.stringify({ version: VERSION }), ...new Set(decisions.map(toLine).sort())];
  // Loaded late, since workers import this file too.
  const { sync } = createRequire(import.meta.url)('write-file-atomic') as typeof WriteFileAtomic;
  try {
    // The library ignores a short write, which is how a full disk first shows.
    sync(path, '', { tmpfileCreated: (temporary) => writeFileSync(temporary, `${lines.join('\n')}\n`) });
  } catch (error) {
    throw new ExplainedError(`${path} could not be written, and is as it was: ${firstLineOf(error)}`);
  }
}

/** Fields that people have added, such as a reason, stay at the end. */
const toLine = (decision: Decision): string =>
  JSON.stringify({
    ...Object.fromEntries(['decision', ...FIELDS[decision.decision]].map((name) => [name])),
    ...decision,
  });
