import { EchoFinder } from '../../portable/echoes.js';
import { DISTINCT } from '../../portable/limits.js';
import { replaceSpans, type Span } from '../../portable/text.js';
import type { Dialect } from '../../selector/locator.js';
import type { Facts } from '../../snapshot/facts.js';
import { findLabelled } from './find-labelled.js';
import type { TextKind } from './map-texts.js';
import { isOdd, outsideMarkers } from './markers.js';
import type { OwnValue, OwnValues } from './own-values.js';
import { inOrder, type Scrubber, type Secret } from './scrubber.js';
import { isWording } from './value-kinds.js';

const SHORTEST_NOTICED = 4; // A labelled value of this length is hidden where it stands without its label too.

/** An echo of one of the test's own values, or another secret. */
export type Hidden = (Span & { sort: 'own'; own: OwnValue }) | Secret;

/** What takes the place of each hidden text. */
export interface Marks {
  isShown: boolean;
  of(found: string, hidden: Hidden, kind: TextKind): string;
}

/** Finds all that one test hides in a text, and puts marks in its place. */
export class Marking {
  /** The test's selectors, as they are stored. */
  readonly written: Set<string> = new Set();
  private readonly noticed = new Set<string>();
  private readonly noticedFinder = new EchoFinder();

  constructor(
    private readonly dialect: Dialect,
    private readonly own: OwnValues,
    private readonly scrubber: Scrubber,
  ) {}

  mark(text: string, kind: TextKind, marks: Marks): string {
    const replace = (part: string, counts: (found: string, hidden: Hidden) => boolean = () => true): string =>
      replaceSpans(part, this.find(part, kind, marks.isShown), (found, hidden) =>
        counts(found, hidden) ? marks.of(found, hidden, kind) : found,
      );
    if (kind !== 'selector') return outsideMarkers(text, replace);
    // Outside quotes, a short value or a respelled one is a word of an id or a class, and not data.
    const inCode = (code: string): string =>
      replace(code, (found, hidden) => {
        const value = (hidden.sort === 'own' ? hidden.own : hidden.shared)?.text ?? '';
        return value.length >= DISTINCT && found.toLowerCase() === value.toLowerCase();
      });
    return text
      .split(this.dialect.quoted)
      .map((part, index) => outsideMarkers(part, isOdd(part, index) ? replace : inCode))
      .join('');
  }

  /** In reading order. The test's own values are cut out of other secrets, so that the next run can put its own back. */
  find(text: string, kind: TextKind, isShown: boolean): Hidden[] {
    const isKey = kind === 'selector' || kind === 'address';
    const echoes = this.own
      .find(text, isKey ? 'last' : 'all')
      .map(({ start, end, own }): Hidden => ({ start, end, own, sort: 'own' }));
    const noticed = isKey ? [] : this.noticedFinder.find(text);
    const secrets = inOrder([
      ...this.scrubber.find(text, kind, isShown).filter((secret) => isKey || !this.isWritten(text, secret)),
      ...noticed.map(({ start, end }): Secret => ({ start, end, sort: 'labelled' })),
    ]);
    if (secrets.length === 0) return echoes;
    const rest = secrets.flatMap((secret) => without(secret, echoes));
    const says = ({ start, end }: Span): boolean => /[\p{L}\p{N}]/u.test(text.slice(start, end));
    return [...echoes, ...rest.filter(says)].sort((a, b) => a.start - b.start);
  }

  /** Learns the values that a text labels as secret, which may stand alone in other texts. */
  private notice(given: string): void {
    // In a saved page, tags may stand between a label and its value.
    const text = given.startsWith('<') ? given.replace(/(?:\s?<[^<>]*>)+\s?/g, ' ') : given;
    const values = findLabelled(text).map(({ start, end }) => text.slice(start, end));
    for (const value of values) if (!isWording(value)) this.noticeValue(value);
  }

  noticeValue(value: string): void {
    if (value.length < SHORTEST_NOTICED || value.includes('‹') || this.noticed.has(value)) return;
    this.noticed.add(value);
    this.noticedFinder.add(value);
  }

  /** The same for all texts in some data. An element's label may be another element, unless it heads a column of items. */
  noticeIn(data: unknown): void {
    if (typeof data === 'string') this.notice(data);
    if (typeof data !== 'object' || data === null || 'base64' in data) return;
    const { label, before, text, after, context } = data as Partial<Facts>;
    if (typeof before === 'string' && !context?.item?.row)
      for (const texts of [[before, text, after], [label, text], context?.item?.texts ?? []])
        this.notice(texts.join(' '));
    for (const value of Object.values(data)) this.noticeIn(value);
  }

  /** A text in this test's own selectors is stored anyway, so it is not hidden just because another test typed it. */
  private isWritten(text: string, { sort, start, end }: Secret): boolean {
    const found = text.slice(start, end).toLowerCase();
    return sort === 'shared' && [...this.written].some((selector) => selector.toLowerCase().includes(found));
  }
}

/** The pieces of a secret that are in none of `cuts`, which are in reading order. */
function without(secret: Secret, cuts: Span[]): Secret[] {
  const inside = cuts.filter(({ start, end }) => start < secret.end && end > secret.start);
  if (inside.length === 0) return [secret];
  const sort = secret.sort === 'card' || secret.sort === 'shared' ? 'labelled' : secret.sort;
  return [secret.start, ...inside.map(({ end }) => end)]
    .map((start, index): Secret => ({ start, end: inside[index]?.start ?? secret.end, sort }))
    .filter(({ start, end }) => start < end);
}
