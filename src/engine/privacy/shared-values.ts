import { isCommon } from '../../match/text/meaning.js';
import { type Echo, EchoFinder } from '../../portable/echoes.js';
import { hash } from '../../portable/text.js';
import type { RunLedger } from '../run-ledger.js';
import { decrypt, encrypt } from './run-cipher.js';
import { SHORTEST_SHARED, secretVariables } from './secret-variables.js';
import { isWording } from './value-kinds.js';

/** Decimal digits. Ten thousand six-digit codes share each check. */
const NUMBER_DIGITS = { origin: 7, check: 2 };

/** The start of a marker's number says where its value came from. If a value has two numbers, the lower is used. */
const SOURCES = { variable: '000', 'set-up': '001', test: '002' };
type Source = keyof typeof SOURCES;

export interface SharedValue {
  text: string;
  /** Made from where the value comes from, so it is the same in every run. */
  number: string;
  source: Source;
  isWording: boolean;
}

/** The values that every test of a run hides: those of secret variables, and what any of them has typed. */
export class SharedValues {
  private readonly all: SharedValue[] = [];
  private readonly finder = new EchoFinder();
  private readonly byText = new Map<string, SharedValue>();
  private readonly byNumber = new Map<string, string>();
  private readonly taken = { 'set-up': 0, test: 0 };

  /** With no `run`, the values stay in this process. */
  constructor(private readonly run?: { ledger: RunLedger; key: string }) {}

  addVariables(source: object): void {
    for (const [name, value] of secretVariables(source)) this.add('variable', numberOf('variable', name), value);
  }

  /** Tells the run of a typed value. `origin` names the test and the value's place in it. */
  share(source: 'set-up' | 'test', origin: string, text: string): void {
    if (isOrdinary(text, source)) return;
    // What another test types in the next run may be another item's, and must not be put in this one's place.
    const number = numberOf(source, origin) + (source === 'test' ? digitsOf(text, NUMBER_DIGITS.check) : '');
    if (this.run) this.run.ledger.add(`typed in ${source}`, encrypt(JSON.stringify([number, text]), this.run.key));
    this.add(source, number, text);
  }

  /** Takes in what has been shared since the last time. */
  catchUp(source: 'set-up' | 'test'): void {
    if (!this.run) return;
    const entries = this.run.ledger.read<string>(`typed in ${source}`);
    // UI mode empties the ledger between runs.
    if (entries.length < this.taken[source]) this.taken[source] = 0;
    for (const entry of entries.slice(this.taken[source])) {
      const [number, text]: string[] = JSON.parse(decrypt(entry, this.run.key) ?? '[]');
      if (number && text) this.add(source, number, text);
    }
    this.taken[source] = entries.length;
  }

  find(text: string, counts: (value: SharedValue) => boolean): (Echo & { shared: SharedValue })[] {
    return this.finder
      .find(text, (index) => counts(this.all[index] as SharedValue))
      .map((echo) => ({ ...echo, shared: this.all[echo.value] as SharedValue }));
  }

  withNumber(number: string): string | undefined {
    return this.byNumber.get(number);
  }

  private add(source: Source, number: string, text: string): void {
    if (isOrdinary(text, source)) return;
    this.byNumber.set(number, text);
    const known = this.byText.get(text);
    if (known) return void (number < known.number && Object.assign(known, { number, source }));
    const value = { text, number, source, isWording: isWording(text) };
    this.byText.set(text, value);
    this.all.push(value);
    this.finder.add(text);
  }
}

const digitsOf = (text: string, count: number): string => String(Number.parseInt(hash(text), 36)).slice(-count);
const numberOf = (source: Source, origin: string): string => SOURCES[source] + digitsOf(origin, NUMBER_DIGITS.origin);

/** Whether this is an ordinary label that need not be hidden. A set-up signs in, so even its short words may be a name. */
function isOrdinary(text: string, source: Source): boolean {
  if (!/\p{L}/u.test(text)) return isWording(text) || text.replace(/\D/g, '').length < SHORTEST_SHARED.withDigit;
  const isShortWord = source === 'test' && /^\p{L}+$/u.test(text) && text.length < SHORTEST_SHARED.word;
  return isWording(text) && (isShortWord || /^password$/i.test(text) || (!/\d/.test(text) && isCommon(text)));
}
