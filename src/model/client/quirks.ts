import type { Settings } from '../../config/schema.js';
import type { RunLedger } from '../../engine/run-ledger.js';
import { OutputFile } from './output-file.js';

const QUIRKS = ['no-temperature', 'no-max-tokens', 'no-max-completion-tokens', 'thinks-long'] as const;
/** A parameter that a server rejects, or that its model needs more than the usual cap on a reply. */
export type Quirk = (typeof QUIRKS)[number];

const TOPIC = 'model-quirks';

/** How requests to a model must differ from the usual one, as this run and earlier ones have found. */
export class Quirks {
  private readonly file: OutputFile;

  constructor(
    settings: Settings,
    private readonly ledger: RunLedger,
    stateDir: string,
  ) {
    this.file = new OutputFile(settings, stateDir);
  }

  of(label: string): Set<Quirk> {
    const ofRun = this.ledger.read<[string, Quirk[]]>(TOPIC).flatMap(([of, quirks]) => (of === label ? quirks : []));
    const known = [this.file.get('quirks', label), ofRun].flat();
    return new Set(QUIRKS.filter((quirk) => known.includes(quirk)));
  }

  note(label: string, found: ReadonlySet<Quirk>): void {
    const known = this.of(label);
    const all = QUIRKS.filter((quirk) => known.has(quirk) || found.has(quirk));
    if (all.length === known.size) return;
    this.ledger.add(TOPIC, [label, all]);
    this.file.set('quirks', label, all);
  }
}
