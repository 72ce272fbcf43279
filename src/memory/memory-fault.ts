import { ExplainedError, firstLineOf } from '../portable/errors.js';

type FaultKind = 'damaged' | 'locked' | 'read-only' | 'full' | 'newer' | 'foreign' | 'no-sqlite' | 'other';

/** Why the memory cannot be used, in words that are the same in every worker and shard. */
export class MemoryFault extends ExplainedError {
  constructor(
    readonly kind: FaultKind,
    message: string,
  ) {
    super(message);
  }

  static from(error: unknown): MemoryFault {
    if (error instanceof MemoryFault) return error;
    const code = codeOf(error);
    const known = KNOWN.find(({ codes }) => codes.test(code));
    if (known) return new MemoryFault(known.kind, known.message);
    return new MemoryFault('other', `The memory could not be used: ${firstLineOf(error)}`);
  }

  /** The kind of the fault that a worker reported in these words. */
  static kindOf(reason: string): FaultKind | undefined {
    return KNOWN.find(({ message }) => reason.includes(message))?.kind;
  }
}

/** Node's SQLite gives a result code as a number, whose low byte is the primary code. `better-sqlite3` gives its name. */
const RESULT_CODES: Record<number, string> = {
  3: 'PERM',
  5: 'BUSY',
  6: 'LOCKED',
  8: 'READONLY',
  11: 'CORRUPT',
  13: 'FULL',
  14: 'CANTOPEN',
  26: 'NOTADB',
  776: 'READONLY_ROLLBACK',
  778: 'IOERR_WRITE',
};

function codeOf(error: unknown): string {
  const { code, errcode } = Object(error) as { code?: unknown; errcode?: number };
  return errcode ? `SQLITE_${RESULT_CODES[errcode] ?? RESULT_CODES[errcode & 0xff]}` : String(code);
}

const KNOWN: { codes: RegExp; kind: FaultKind; message: string }[] = [
  { codes: /^(SQLITE_(CORRUPT|NOTADB)|Z_)/, kind: 'damaged', message: 'The memory file is damaged.' },
  { codes: /^SQLITE_(BUSY|LOCKED)/, kind: 'locked', message: 'The memory is locked by another process.' },
  {
    codes: /^SQLITE_READONLY_ROLLBACK/,
    kind: 'other',
    message: 'The last write to the memory was cut off. The next run that may write to it repairs it.',
  },
  {
    codes: /^(SQLITE_(READONLY|PERM)|EACCES|EPERM|EROFS)/,
    kind: 'read-only',
    message: 'The memory or its folder is read-only. If that is intended, set HEAL_MEMORY=read-only.',
  },
  {
    codes: /^SQLITE_CANTOPEN/,
    kind: 'other',
    message: 'The memory cannot be opened. Check that it is a file, and the permissions of the file and its folder.',
  },
  {
    codes: /^(SQLITE_(FULL|IOERR_WRITE)|ENOSPC|EDQUOT|EFBIG)/,
    kind: 'full',
    message: 'The disk is full or refuses writes, so the memory stays as it was before this run.',
  },
];
