import { escapePattern } from '../portable/escape-pattern.js';

const SHORTEST = 3;
/** From this length on, a value is not an ordinary word, and is hidden wherever and however it is written. */
const DISTINCT = 8;
/** Texts are cut short when they are recorded, so the start of a long value counts as the value. */
const START = 16;
/** Fields that hold our own vocabulary. */
const OURS = new Set(
  'class outcome by kind result remedy action method file type base64 tag role print test project'.split(' '),
);

/**
 * The values that a test has typed. They stay in the worker: whatever is stored or sent has `‹1›`, `‹2›`, … in their
 * place. Putting this run's values back also makes a record fit data that is new in each run.
 */
export class TypedValues {
  readonly values: string[] = [];
  private patterns: { pattern: RegExp; mark: string; distinct: boolean }[] = [];

  /** `secrets` are hidden too, and never put back. */
  constructor(secrets: string[] = []) {
    for (const secret of secrets) this.watch(secret, '‹secret›');
  }

  add(typed: string): void {
    const value = typed.trim();
    if (value.length < SHORTEST || this.values.includes(value)) return;
    this.watch(value, `‹${this.values.push(value)}›`);
  }

  hide(text: string): string {
    return this.patterns.reduce((rest, { pattern, mark }) => rest.replace(pattern, mark), text);
  }

  /** In a selector, a short value is data only inside quotes: elsewhere it is a word of an id or a class. */
  hideInSelector(selector: string): string {
    if (this.patterns.length === 0) return selector;
    const quoted = selector.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<==)\/.*\/|(?<=\btext=).*/gs, (text) =>
      this.hide(text),
    );
    return this.patterns.reduce(
      (rest, { pattern, mark, distinct }) => (distinct ? rest.replace(pattern, mark) : rest),
      quoted,
    );
  }

  /** JSON with every typed value hidden. */
  stringify(data: unknown): string {
    if (this.patterns.length === 0) return JSON.stringify(data);
    return JSON.stringify(data, (key, value: unknown) => {
      if (typeof value !== 'string' || OURS.has(key)) return value;
      return key === 'selector' || key === 'locator' ? this.hideInSelector(value) : this.hide(value);
    });
  }

  hideIn<Data>(data: Data): Data {
    return JSON.parse(this.stringify(data)) as Data;
  }

  restore(text: string): string {
    return text.replace(/‹(\d+)›/g, (mark, number) => this.values[Number(number) - 1] ?? mark);
  }

  parse<Data>(json: string): Data {
    if (!json.includes('‹')) return JSON.parse(json) as Data;
    return JSON.parse(json, (_, value: unknown) => (typeof value === 'string' ? this.restore(value) : value)) as Data;
  }

  private watch(value: string, mark: string): void {
    const distinct = value.length >= DISTINCT;
    const spaced = value.replace(/\s+/g, ' ');
    const inUrl = new URLSearchParams({ '': value }).toString().slice(1);
    const forms = new Set([value, spaced, JSON.stringify(value).slice(1, -1), inUrl, inUrl.replaceAll('+', '%20')]);
    const cut = spaced.length > START ? [`${escapePattern(spaced.slice(0, START))}[^"]*`] : [];
    const any = [...[...forms].map(escapePattern), ...cut].join('|');
    const pattern = distinct ? new RegExp(any, 'gi') : new RegExp(`(?<![\\p{L}\\d‹])(?:${any})(?![\\p{L}\\d›])`, 'gu');
    this.patterns = [...this.patterns, { pattern, mark, distinct }].sort(
      (a, b) => b.pattern.source.length - a.pattern.source.length,
    );
  }
}
