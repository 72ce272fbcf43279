import type { Picture } from '../../events/finding.js';
import { type Echo, EchoFinder } from '../../portable/echoes.js';
import { replaceSpans } from '../../portable/text.js';
import { DISTINCT } from '../../portable/thresholds.js';
import { findTokens } from '../../portable/tokens.js';
import type { Dialect } from '../../selector/locator.js';
import { SHORTEST_VALUE } from '../thresholds.js';
import { formOf, writeIn } from './echo-form.js';
import { mapTexts, type TextKind } from './map-texts.js';
import { Seals } from './seals.js';

const SECRET = '‹secret›';
const MARKERS = /(‹(?:\d+(?::[^›]+)?|#\w+|secret)›)/;

type Mark = (echo: string, number: number) => string;

/**
 * The values that a test has typed. They stay in the worker: whatever is shown or sent has `‹1›`, `‹2›`, … in their
 * place. What is stored also says in which form, so that it comes back exactly and no decision rests on a marker.
 * Putting this run's values back makes a record fit data that is new in each run, too.
 */
export class TypedValues {
  readonly values: string[] = [];
  private readonly finder: EchoFinder;
  private readonly seals: Seals;
  /** The text that each picture showed unmasked. */
  private readonly pictured = new Map<string, string>();

  /** `secrets` are hidden too, and never put back. `key` is that of the seals, and the same in every run. */
  constructor(
    private readonly dialect: Dialect,
    private readonly secrets: string[] = [],
    key = '',
  ) {
    this.finder = new EchoFinder(secrets);
    this.seals = new Seals(key);
  }

  add(typed: string): void {
    const value = typed.trim();
    if (value.length < SHORTEST_VALUE || this.values.includes(value)) return;
    this.values.push(value);
    this.finder.add(value);
  }

  /** For a text that is shown or sent. What is shaped like a token goes too. */
  hide(text: string): string {
    return hideTokens(this.mark(text, 'text', plain), () => SECRET);
  }

  /** For a part of a record's key, which must be the same in every run. */
  hideInAddress(address: string): string {
    return this.mark(address, 'text', plain);
  }

  hideInSelector(selector: string): string {
    return this.mark(selector, 'selector', plain);
  }

  hideIn<Data>(data: Data): Data {
    const hide = (text: string, kind: TextKind): string =>
      kind === 'text' ? this.hide(text) : this.mark(text, kind, plain);
    return JSON.parse(mapTexts(data, hide, this.isHarmless)) as Data;
  }

  /** Whether a new selector would be stored with a typed value or a secret that the stale one is not. */
  bringsData(selector: string, stale: string): boolean {
    const allowed = this.markersIn(stale);
    return this.markersIn(selector).some((marker) => !allowed.includes(marker));
  }

  /** The markers that a selector would be stored with. */
  markersIn(selector: string): string[] {
    return this.mark(selector, 'selector', this.withForm).split(MARKERS).filter(isOdd);
  }

  /** JSON to be stored, which `parse` gives back as it was. */
  stringify(data: unknown): string {
    const hide = (text: string, kind: TextKind): string => {
      const marked = this.mark(text, kind, this.withForm);
      if (kind === 'private' && marked === text && text !== '') return this.seals.seal(text);
      return kind === 'name' || kind === 'selector' ? marked : hideTokens(marked, (token) => this.seals.seal(token));
    };
    return mapTexts(data, hide, this.isHarmless);
  }

  /** Takes out of stored JSON what has been typed since it was written, such as a code that the page showed first. */
  sealLater(json: string): string {
    if (this.values.length === 0) return json;
    const seal: Mark = (echo) => this.seals.seal(echo);
    return mapTexts(JSON.parse(json), (text, kind) => this.mark(text, kind, seal), this.isHarmless);
  }

  parse<Data>(json: string): Data {
    if (!json.includes('‹')) return JSON.parse(json) as Data;
    return JSON.parse(json, (_, value: unknown) => (typeof value === 'string' ? this.restore(value) : value)) as Data;
  }

  restore(text: string): string {
    if (!text.includes('‹')) return text;
    return this.seals.open(text).replace(/‹(\d+)(?::([^›]+))?›/g, (marker, number, form = '') => {
      const value = this.values[Number(number) - 1];
      return value === undefined ? marker : writeIn(form, value);
    });
  }

  /** Gives the page's present text, in which `parse` looks for what was sealed. */
  see(page: string): void {
    this.seals.see(page);
  }

  /** A picture cannot be masked once it is taken, so one that shows a value which is typed later is dropped. */
  notePicture({ base64 }: Picture, unmasked: string): void {
    this.pictured.set(base64, unmasked);
  }

  private readonly isHarmless = ({ base64 }: Picture): boolean =>
    this.finder.find(this.pictured.get(base64) ?? '').length === 0;

  private readonly withForm: Mark = (echo, number) => {
    const form = formOf(echo, this.values[number - 1] as string);
    return `‹${number}${form && `:${form}`}›`;
  };

  private mark(text: string, kind: TextKind, mark: Mark): string {
    if (this.values.length + this.secrets.length === 0) return text;
    const replace = (part: string, counts: (echo: Echo) => boolean = () => true): string =>
      replaceSpans(part, this.finder.find(part).filter(counts), (echo, { value }) =>
        value < this.secrets.length ? SECRET : mark(echo, value - this.secrets.length + 1),
      );
    if (kind !== 'selector') return outsideMarkers(text, replace);
    // Outside quotes, a short value or a respelled one is a word of an id or a class, and not data.
    const inCode = (code: string): string =>
      replace(code, ({ start, end, value }) => {
        const typed = [...this.secrets, ...this.values][value] as string;
        return typed.length >= DISTINCT && code.slice(start, end).toLowerCase() === typed.toLowerCase();
      });
    return text
      .split(this.dialect.quoted)
      .map((part, index) => outsideMarkers(part, isOdd(part, index) ? replace : inCode))
      .join('');
  }
}

const plain: Mark = (_, number) => `‹${number}›`;

/** What `split` has captured. */
const isOdd = (_: string, index: number): boolean => index % 2 === 1;

const outsideMarkers = (text: string, change: (part: string) => string): string =>
  text
    .split(MARKERS)
    .map((part, index) => (isOdd(part, index) ? part : change(part)))
    .join('');

const hideTokens = (text: string, hide: (token: string) => string): string =>
  outsideMarkers(text, (part) => replaceSpans(part, findTokens(part), hide));
