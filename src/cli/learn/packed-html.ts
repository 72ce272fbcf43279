import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

/** The tree of a snapshot, compressed until it is shown. Parsed, a log's trees take many times the size of the log. */
export class PackedHtml {
  /** The size of its line in the log. */
  readonly size: number;
  private readonly packed: Buffer;

  constructor(line: Buffer) {
    this.size = line.length;
    // The copy lets go of the larger buffer that zlib wrote into.
    this.packed = Buffer.from(deflateRawSync(line, { level: constants.Z_BEST_SPEED }));
  }

  get packedSize(): number {
    return this.packed.length;
  }

  unpack(): unknown {
    return JSON.parse(inflateRawSync(this.packed).toString()).snapshot.html;
  }
}
