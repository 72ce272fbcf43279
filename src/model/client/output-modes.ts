import type { Settings } from '../../config/schema.js';
import type { RunLedger } from '../../engine/run-ledger.js';
import { OutputFile } from './output-file.js';

const STRIKES = 3; // Unsound picks in a row that end a mode. A model may be good in another.

export const OUTPUT_MODES = ['json-schema', 'tool', 'prompt'] as const;
export type OutputMode = (typeof OUTPUT_MODES)[number];

interface Note {
  label: string;
  mode: OutputMode;
  /** A `sound` pick stood up to being asked again, and an `unsound` one did not. */
  was: 'readable' | 'sound' | 'unsound';
  /** The question was for a pick that is cross-examined. */
  isExamined?: boolean | undefined;
}

const TOPIC = 'model-output';

/** Which way of getting JSON works with a model. The real questions are the probe, so finding out is nearly free. */
export class OutputModes {
  private readonly file: OutputFile;

  constructor(
    private readonly settings: Settings,
    private readonly ledger: RunLedger,
    stateDir: string,
  ) {
    this.file = new OutputFile(settings, stateDir);
  }

  /** The modes that are still worth trying, the last one that worked first. Unsound picks end a mode only for picks. */
  toTry(label: string, isExamined = false): OutputMode[] {
    const { modelOutput } = this.settings;
    const notes = this.ledger.read<Note>(TOPIC).filter((note) => note.label === label);
    const isStruckOut = (mode: OutputMode): boolean => {
      const picks = notes.filter((note) => note.mode === mode && note.was !== 'readable').slice(-STRIKES);
      return isExamined && picks.length === STRIKES && picks.every(({ was }) => was === 'unsound');
    };
    const known =
      (notes.findLast((note) => Boolean(note.isExamined) === isExamined) ?? notes[0])?.mode ??
      this.file.get('modes', label);
    return OUTPUT_MODES.filter((mode) => [mode, 'auto'].includes(modelOutput) && !isStruckOut(mode)).sort(
      (a, b) => Number(b === known) - Number(a === known),
    );
  }

  note(note: Note): void {
    this.ledger.add(TOPIC, note);
    const isFirst = note.was === 'readable' && !this.file.get('modes', note.label);
    if (isFirst || note.was === 'sound') this.remember(note.label, note.mode);
  }

  /** Keeps a mode for later runs. */
  remember(label: string, mode: OutputMode): void {
    if (this.settings.modelOutput === 'auto') this.file.set('modes', label, mode);
  }
}
