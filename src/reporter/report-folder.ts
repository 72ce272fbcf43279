import { closeSync, existsSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { OPTIONS } from '../config/schema.js';

/** Each file of the report, and how the start of one that we wrote reads. */
const SIGNS = {
  'summary.json': /^\{\s*"version": ?\d+,\s*"runId"/,
  'events.jsonl': /^\{"type":"run"/,
  'fixes.json': /^\{\s*"version": ?\d+,[\s\S]*"fixes"/,
  'heal.patch': /^/,
  'index.html': /<meta name="generator" content="playwright-heal">/,
};

export type ReportFile = keyof typeof SIGNS;

/** The report's files. The folder may be the user's own, even the project's root, so nothing else in it is touched. */
export class ReportFolder {
  constructor(readonly path: string) {}

  pathOf(file: ReportFile): string {
    return join(this.path, file);
  }

  clear(): void {
    for (const file of Object.keys(SIGNS) as ReportFile[]) this.remove(file);
  }

  moveTo(other: ReportFolder): void {
    for (const file of Object.keys(SIGNS) as ReportFile[])
      if (existsSync(this.pathOf(file)) && !this.isForeign(file)) renameSync(this.pathOf(file), other.pathOf(file));
  }

  remove(file: ReportFile): void {
    if (!this.isForeign(file)) rmSync(this.pathOf(file), { force: true });
  }

  /** A reader sees the old file or the new one, never half of one. */
  write(file: ReportFile, content: Iterable<string>): void {
    if (this.isForeign(file))
      throw new Error(`${file} there is not ours and is left alone. Set heal.reportDir to a folder of its own.`);
    mkdirSync(this.path, { recursive: true });
    const draft = join(this.path, `.${file}.${process.pid}.tmp`);
    const descriptor = openSync(draft, 'w');
    try {
      try {
        for (const piece of typeof content === 'string' ? [content] : content) writeFileSync(descriptor, piece);
      } finally {
        closeSync(descriptor);
      }
      renameSync(draft, this.pathOf(file));
    } finally {
      rmSync(draft, { force: true });
    }
  }

  private isForeign(file: ReportFile): boolean {
    if (basename(this.path) === OPTIONS.reportDir.fallback || !existsSync(this.pathOf(file))) return false;
    const descriptor = openSync(this.pathOf(file), 'r');
    try {
      const start = Buffer.alloc(512);
      return !SIGNS[file].test(start.toString('utf8', 0, readSync(descriptor, start)));
    } finally {
      closeSync(descriptor);
    }
  }
}
