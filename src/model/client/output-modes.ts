import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../../config/schema.js';
import type { RunLedger } from '../../engine/run-ledger.js';
import { STRIKES } from '../thresholds.js';

export const OUTPUT_MODES = ['json-schema', 'tool', 'prompt'] as const;
export type OutputMode = (typeof OUTPUT_MODES)[number];

interface Note {
  label: string;
  mode: OutputMode;
  /** A `sound` pick stood up to being asked again, and an `unsound` one did not. */
  was: 'readable' | 'sound' | 'unsound';
}

const TOPIC = 'model-output';
const FILE = 'model-output.json';
const VERSION = 1;

/** Which way of getting JSON works with a model. The real questions are the probe, so finding out is nearly free. */
export class OutputModes {
  constructor(
    private readonly settings: Settings,
    private readonly ledger: RunLedger,
    private readonly stateDir: string,
  ) {}

  /** The modes that are still worth trying, the last one that worked first. */
  toTry(label: string): OutputMode[] {
    const { modelOutput } = this.settings;
    const notes = this.ledger.read<Note>(TOPIC).filter((note) => note.label === label);
    const isStruckOut = (mode: OutputMode): boolean => {
      const picks = notes.filter((note) => note.mode === mode && note.was !== 'readable').slice(-STRIKES);
      return picks.length === STRIKES && picks.every(({ was }) => was === 'unsound');
    };
    const known = notes.at(-1)?.mode ?? this.stored()?.[label];
    return OUTPUT_MODES.filter((mode) => [mode, 'auto'].includes(modelOutput) && !isStruckOut(mode)).sort(
      (a, b) => Number(b === known) - Number(a === known),
    );
  }

  note(note: Note): void {
    this.ledger.add(TOPIC, note);
    const isFirst = note.was === 'readable' && !this.stored()?.[note.label];
    if (isFirst || note.was === 'sound') this.remember(note.label, note.mode);
  }

  /** Keeps a mode for later runs. */
  remember(label: string, mode: OutputMode): void {
    const modes = this.stored();
    if (this.settings.memory === 'read-only' || this.settings.modelOutput !== 'auto') return;
    if (!modes || modes[label] === mode) return;
    try {
      const draft = join(this.stateDir, `${FILE}.${process.pid}`);
      mkdirSync(this.stateDir, { recursive: true });
      writeFileSync(draft, `${JSON.stringify({ version: VERSION, modes: { ...modes, [label]: mode } }, null, 2)}\n`);
      renameSync(draft, join(this.stateDir, FILE));
    } catch {
      // The next run finds the mode again, for a request or two.
    }
  }

  /** `undefined` for a newer version's file, which is left alone. */
  private stored(): Record<string, unknown> | undefined {
    try {
      const { version, modes } = JSON.parse(readFileSync(join(this.stateDir, FILE), 'utf8'));
      return version > VERSION ? undefined : { ...modes };
    } catch {
      return {};
    }
  }
}
