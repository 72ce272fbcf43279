import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../../config/schema.js';

type Section = 'modes' | 'quirks';
type Sections = Partial<Record<Section, Record<string, unknown>>>;

const FILE = 'model-output.json';
const VERSION = 1;

/** What later runs need not find out again about a model, under its label. */
export class OutputFile {
  constructor(
    private readonly settings: Settings,
    private readonly stateDir: string,
  ) {}

  get(section: Section, label: string): unknown {
    return this.read()?.[section]?.[label];
  }

  set(section: Section, label: string, value: string | string[]): void {
    const stored = this.read();
    if (this.settings.memory === 'read-only' || !stored) return;
    if (JSON.stringify(stored[section]?.[label]) === JSON.stringify(value)) return;
    try {
      const draft = join(this.stateDir, `${FILE}.${process.pid}`);
      const whole = { version: VERSION, ...stored, [section]: { ...stored[section], [label]: value } };
      mkdirSync(this.stateDir, { recursive: true });
      writeFileSync(draft, `${JSON.stringify(whole, null, 2)}\n`);
      renameSync(draft, join(this.stateDir, FILE));
    } catch {
      // The next run finds it out again, for a request or two.
    }
  }

  /** `undefined` for a newer version's file, which is left alone. */
  private read(): Sections | undefined {
    try {
      const { version, modes, quirks } = JSON.parse(readFileSync(join(this.stateDir, FILE), 'utf8'));
      return version > VERSION ? undefined : { modes: { ...modes }, quirks: quirks && { ...quirks } };
    } catch {
      return { modes: {} };
    }
  }
}
