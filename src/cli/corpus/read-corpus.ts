import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { toText } from '../../config/to-text.js';
import { ExplainedError } from '../../portable/errors.js';
import type { Capture } from '../../snapshot/facts.js';

const CASE = z.object({
  id: z.string(),
  selector: z.string().check(z.minLength(1)),
  action: z.optional(z.string()),
  value: z.optional(z.string()),
  without: z.optional(z.string()),
  expected: z.optional(z.nullable(z.string())),
  /** Stands in for `old.html` in a case that `corpus add` made. */
  record: z.optional(z.custom<Capture>((value) => typeof value === 'object' && value !== null && 'elements' in value)),
});

export type Case = z.infer<typeof CASE>;

export interface SavedPages {
  name: string;
  oldHtml(): string | undefined;
  newHtml(): string;
  cases: Case[];
}

/** Every folder of `dir` that has a `cases.json`. All are checked before any is run. */
export function readCorpus(dir: string): SavedPages[] {
  if (!existsSync(dir) || !statSync(dir).isDirectory()) throw new ExplainedError(`${dir} is not a folder.`);
  const names = readdirSync(dir).filter((name) => existsSync(join(dir, name, 'cases.json')));
  if (names.length === 0) throw new ExplainedError(`${dir} holds no cases: no folder in it has a cases.json.`);
  return names.sort().map((name) => {
    const oldPath = join(dir, name, 'old.html');
    const newPath = join(dir, name, 'new.html');
    if (!existsSync(newPath)) throw new ExplainedError(`${newPath} is missing.`);
    return {
      name,
      oldHtml: () => (existsSync(oldPath) ? readText(oldPath) : undefined),
      newHtml: () => readText(newPath),
      cases: readCases(join(dir, name, 'cases.json')),
    };
  });
}

const readText = (path: string): string => toText(readFileSync(path));

function readCases(path: string): Case[] {
  let data: unknown;
  try {
    data = JSON.parse(readText(path));
  } catch (error) {
    throw new ExplainedError(`${path} is not JSON: ${(error as Error).message}`);
  }
  const result = z.array(CASE).safeParse(data);
  if (result.success) return result.data;
  const [index, field] = result.error.issues[0]?.path ?? [];
  const what = field
    ? `"${String(field)}" of case ${Number(index) + 1} is missing or of the wrong type`
    : 'it must be a list of cases';
  throw new ExplainedError(`${path} is not valid: ${what}.`);
}
