import type { z } from 'zod';
import type { Picture } from '../../events/finding.js';

/** One question. Every answer is a JSON object with one field, which even small models manage. */
export interface Prompt<Value> {
  /** Ours alone: nothing from a page or a test goes in here. */
  instructions: string;
  text: string;
  picture?: Picture | undefined;
  field: string;
  schema: z.ZodType<Value>;
  /** Turns a loosely spelt value, such as `"3"`, into one for the schema to check. */
  loosen?(value: unknown): unknown;
}
