import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';

const SPOOLED = 1000; // Items that are held before they go to disk.

/** A list that moves to disk as it grows, so that a huge run costs the reporter no more memory than a small one. */
export class Spool<Item> {
  private recent: Item[] = [];
  private readonly chunks: { position: number; length: number }[] = [];
  private file: number | undefined;
  private diskRefused = false;

  constructor(private readonly chunkItems = SPOOLED) {}

  add(item: Item): void {
    this.recent.push(item);
    if (this.recent.length >= this.chunkItems && !this.diskRefused) this.flush();
  }

  *[Symbol.iterator](): Generator<Item> {
    for (const { position, length } of this.chunks) {
      const bytes = Buffer.allocUnsafe(length);
      readSync(this.file as number, bytes, 0, length, position);
      yield* deserialize(bytes) as Item[];
    }
    yield* this.recent;
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
    this.chunks.length = 0;
    this.recent = [];
  }

  private flush(): void {
    try {
      this.file ??= openNameless();
      const bytes = serialize(this.recent);
      writeFileSync(this.file, bytes);
      const last = this.chunks.at(-1);
      this.chunks.push({ position: last ? last.position + last.length : 0, length: bytes.length });
      this.recent = [];
    } catch {
      // With no room on disk the items stay in memory, and none is lost.
      this.diskRefused = true;
    }
  }
}

/** The file has no name from the start, so that even a killed run leaves nothing behind. */
function openNameless(): number {
  const path = join(tmpdir(), `playwright-heal-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}
