import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unlessThrown } from '../portable/errors.js';

/** A test that the runner has loaded, whether or not it will run. */
export interface DeclaredTest {
  id: string;
  file: string;
}

/**
 * `taken`: a test of this run has the id. `namesake`: in an earlier run, a test got it for repeating a title.
 * `unclear`: it may have gone to another test than in other runs.
 */
type Mark = 'taken' | 'namesake' | 'unclear';

const OWN_FILE = `${randomUUID()}.declared`;

/** What the processes of a Selenium or WebdriverIO run tell each other about its tests, through its folder. No fault here is thrown. */
export class RunNotes {
  constructor(private readonly folder: string) {}

  declare(tests: DeclaredTest[]): void {
    unlessThrown(() => appendFileSync(join(this.folder, OWN_FILE), `${JSON.stringify(tests)}\n`));
  }

  declared(): DeclaredTest[] {
    return readdirSync(this.folder)
      .filter((name) => name.endsWith('.declared'))
      .flatMap((name) => readFileSync(join(this.folder, name), 'utf8').split('\n'))
      .flatMap((line) => unlessThrown(() => JSON.parse(line) as DeclaredTest[]) ?? []);
  }

  /** Gives `false` if the id had that mark already. Of two processes that set it at once, only one is the first. */
  mark(id: string, mark: Mark): boolean {
    try {
      writeFileSync(this.pathOf(id, mark), '', { flag: 'wx' });
      return true;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== 'EEXIST';
    }
  }

  has(id: string, mark: Mark): boolean {
    return existsSync(this.pathOf(id, mark));
  }

  private pathOf(id: string, mark: Mark): string {
    return join(this.folder, `${encodeURIComponent(id)}.${mark}`);
  }
}
