import * as z from 'zod/mini';
import type { Rejected } from '../events/decision.js';
import { ExplainedError } from '../portable/errors.js';
import { parseEdited, readEdited } from './edited-json.js';

const STORED = z.object({ version: z.literal(1), rejected: z.array(z.object({ id: z.string(), what: z.string() })) });

/** Reads the `rejected.json` that earlier versions kept beside the memory. */
export function readOldRejections(path: string): Rejected[] {
  const text = readEdited(path);
  if (!text?.trim()) return [];
  const { data, error } = STORED.safeParse(parseEdited(text, path));
  if (data) return data.rejected.map(({ id, what }) => ({ decision: 'reject', id, what }));
  const field = error.issues[0]?.path.join('.') || 'its content';
  throw new ExplainedError(
    `${path} is not a list of rejected edits: ${field} is missing or wrong. Mend it, or delete it.`,
  );
}
