import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import { toText } from '../../config/to-text.js';
import { ExplainedError, unlessThrown } from '../../portable/errors.js';

const STORED = z.object({ version: z.literal(1), rejected: z.array(z.object({ id: z.string(), what: z.string() })) });

/** The edits and guesses that the user has turned down. Deleting an entry of the file lets it be offered again. */
export class Rejections {
  private readonly stored: z.infer<typeof STORED>;

  constructor(private readonly path: string) {
    const data = existsSync(path)
      ? unlessThrown(() => JSON.parse(toText(readFileSync(path))))
      : { version: 1, rejected: [] };
    const parsed = STORED.safeParse(data);
    if (!parsed.success)
      throw new ExplainedError(
        `${path} is not a list of rejected edits that this playwright-heal can read. Mend it, or delete it.`,
      );
    this.stored = parsed.data;
  }

  get ids(): string[] {
    return this.stored.rejected.map(({ id }) => id);
  }

  add(id: string, what: string): void {
    this.stored.rejected.push({ id, what });
    mkdirSync(dirname(this.path), { recursive: true });
    writeFileSync(this.path, `${JSON.stringify(this.stored, null, 2)}\n`);
  }
}
