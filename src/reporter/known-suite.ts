import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unlessThrown } from '../portable/errors.js';

/**
 * What earlier Selenium or WebdriverIO runs with one memory have shown of their suite. A runner knows only the files that it was given,
 * so nothing else can tell that a config, a folder or a glob has left some out. It is kept beside the memory, one fact a
 * line, so that runs can add to it at the same time.
 */
export class KnownSuite {
  private readonly path: string;
  private readonly lines: Set<string>;

  constructor(
    private readonly root: string,
    memoryPath: string,
  ) {
    this.path = `${memoryPath}.suite`;
    this.lines = new Set(unlessThrown(() => readFileSync(this.path, 'utf8').split(/\r?\n/)));
  }

  /** The ids of the tests that had the title of an earlier one. */
  get duplicateTitles(): string[] {
    return this.all('namesake');
  }

  /** Whether these are all the test files that are still there. With none known, nothing shows that they are. */
  isCoveredBy(files: string[]): boolean {
    const known = this.all('file');
    const given = new Set(files);
    return known.length > 0 && known.every((file) => given.has(file) || !existsSync(join(this.root, file)));
  }

  /** `isAll`: the run has shown the whole suite, so what it lacks is gone. */
  save(files: string[], duplicateTitles: string[], isAll: boolean): void {
    const lines = [...files.map((file) => `file ${file}`), ...duplicateTitles.map((id) => `namesake ${id}`)];
    const toWrite = isAll ? lines : lines.filter((line) => !this.lines.has(line));
    if (toWrite.length === 0) return;
    mkdirSync(dirname(this.path), { recursive: true });
    (isAll ? writeFileSync : appendFileSync)(this.path, toWrite.map((line) => `${line}\n`).join(''));
  }

  private all(kind: string): string[] {
    return [...this.lines].flatMap((line) => (line.startsWith(`${kind} `) ? line.slice(kind.length + 1) : []));
  }
}
