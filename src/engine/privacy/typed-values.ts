import type { Screenshot } from '../../events/finding.js';
import { withoutCodes } from '../../portable/codes.js';
import type { Dialect } from '../../selector/locator.js';
import { formOf, writeIn } from './echo-form.js';
import { mapTexts, type TextKind } from './map-texts.js';
import { markersOf, NUMBERED, SEALED, SECRET } from './markers.js';
import { type Hidden, Marking, type Marks } from './marking.js';
import { maskedTexts } from './masked-texts.js';
import { OwnValues } from './own-values.js';
import { Scrubber } from './scrubber.js';
import { Seals } from './seals.js';
import { isShortCode, isStoredSecret, isWording } from './value-kinds.js';

/**
 * The scrubber as one test uses it, with the values that the test has typed. Whatever is shown or sent has `‹1›`,
 * `‹2›`, … in their place, and `‹secret›` for the rest. What is stored comes back exactly, so that no decision rests on
 * a marker. Putting this run's values back makes a record fit data that is new in each run, too.
 */
export class TypedValues {
  /** Whether a short code has been hidden or put back, so that a digest of what this test saw may give it away. */
  hasMetCode = false;
  private readonly own = new OwnValues();
  private readonly marking: Marking;
  private readonly seals: Seals;
  /** The text that each screenshot showed unmasked. */
  private readonly unmaskedTexts = new Map<string, string>();

  /** `test` is the test's key. What it types is shared with the run as from `source`. */
  constructor(
    dialect: Dialect,
    private readonly scrubber: Scrubber = new Scrubber(),
    private readonly test = '',
    private readonly source: 'set-up' | 'test' = 'test',
  ) {
    this.marking = new Marking(dialect, this.own, scrubber);
    this.seals = new Seals(test);
    scrubber.shared.catchUp('set-up');
  }

  get values(): string[] {
    return this.own.all.map(({ text }) => text);
  }

  /** `entered` is for a pasted value, and for the keys that have been pressed so far. */
  add(text: string, how: 'typed' | 'entered' = 'typed'): void {
    const value = this.own.add(text, how);
    if (value) this.scrubber.shared.share(this.source, `${this.test} ${value.number}`, value.text);
  }

  /** For a text that is shown or sent. As `source`, plain words that other tests have typed stay. */
  hide(text: string, kind: TextKind = 'text'): string {
    this.prepareFor(text);
    return this.marking.mark(text, kind, this.shown).replace(SEALED, SECRET);
  }

  hideIn<Data>(data: Data, prose: 'text' | 'source' = 'text'): Data {
    this.prepareFor(data);
    const hide = (text: string, kind: TextKind): string =>
      this.marking.mark(text, kind === 'text' ? prose : kind, this.shown).replace(SEALED, SECRET);
    return JSON.parse(mapTexts(data, hide, this.isHarmless)) as Data;
  }

  /** For a part of a record's key, which must be the same in every run. */
  hideInAddress(address: string): string {
    return this.marking.mark(address, 'address', this.shown);
  }

  hideInSelector(selector: string): string {
    const hidden = this.marking.mark(selector, 'selector', this.shown);
    this.marking.written.add(hidden);
    return hidden;
  }

  /** A part of a key as older memories have it, with only the typed values hidden. */
  asFormerly(text: string, kind: 'selector' | 'address'): string {
    const of: Marks['of'] = (found, place) => this.shown.of(found, place, kind).replace(/^‹0\d+›$/, () => found);
    return this.marking.mark(text, kind, { isShown: true, of });
  }

  /** Whether an id, a class or a test id may be stored and written as it is. */
  readonly isWritable = (name: string): boolean => this.marking.find(name, 'source', true).length === 0;

  /** Whether a new selector holds a typed value or a secret that the stale one does not. */
  bringsData(selector: string, stale: string): boolean {
    this.prepareFor(undefined);
    const allowed = this.markersIn(stale);
    const isNew = (hidden: Hidden): boolean =>
      hidden.sort !== 'own' && !stale.includes(selector.slice(hidden.start, hidden.end));
    const secrets = this.marking.find(selector, 'name', true).filter(isNew);
    return (
      this.markersIn(selector).some((marker) => !allowed.includes(marker)) ||
      secrets.some((secret) => secret.sort !== 'shared' || secret.shared?.source === 'test')
    );
  }

  /** The markers that a selector would be stored with. */
  markersIn(selector: string): string[] {
    return markersOf(this.marking.mark(selector, 'selector', this.stored));
  }

  /** JSON to be stored, which `parse` gives back as it was. */
  stringify(data: unknown): string {
    return this.store(data, this.stored);
  }

  /** A page to be stored beside a record. Two texts that differ still do. */
  hideInPage(html: string): string {
    this.prepareFor(html);
    return this.marking.mark(html, 'text', this.stored);
  }

  /** Takes out of stored JSON what has become known since it was written, such as a code that the page showed first. */
  sealLater(json: string): string {
    // At this step, the next run will not have typed the value yet either.
    const of: Marks['of'] = (found, hidden, kind) =>
      hidden.sort === 'own' ? this.sealed(found) : this.stored.of(found, hidden, kind);
    return this.store(JSON.parse(json), { isShown: false, of });
  }

  /** Whether stored JSON hides something so short that a digest of what it was made from would give that away. */
  hidesCode(json: string): boolean {
    const isCode = (number: string): boolean =>
      number.startsWith('00') || isShortCode(this.own.withNumber(number) ?? '');
    return /‹secret›|‹\*/.test(json) || [...json.matchAll(NUMBERED)].some(([, number = '']) => isCode(number));
  }

  /** The same for a text of the page. */
  holdsCode(text: string): boolean {
    return this.hidesCode(this.marking.mark(text, 'text', this.stored));
  }

  /** Sealed texts are looked for on the page, and in `besides`. */
  parse<Data>(json: string, besides = ''): Data {
    if (!json.includes('‹')) return JSON.parse(json) as Data;
    this.prepareFor(undefined);
    this.hasMetCode ||= this.hidesCode(json);
    return JSON.parse(json, (_, value: unknown) => (typeof value === 'string' ? this.restore(value, besides) : value));
  }

  restore(text: string, besides = ''): string {
    if (!text.includes('‹')) return text;
    return this.seals.open(text, besides).replace(NUMBERED, (marker, number: string, form = '') => {
      const value = this.valueOf(number);
      return value === undefined ? marker : writeIn(form, value);
    });
  }

  valueOf(number: string): string | undefined {
    return this.own.withNumber(number) ?? this.scrubber.shared.withNumber(number);
  }

  /** Gives the page's present text, in which `parse` looks for what was sealed. */
  see(page: string): void {
    this.seals.see(page);
  }

  readonly masks = (texts: string[]): boolean[] => {
    this.prepareFor(undefined);
    return maskedTexts(texts, this.marking);
  };

  /** Hides the tokens that a page keeps in its storage from now on. */
  noticeStored(entries: [name: string, value: string][]): void {
    for (const [name, value] of entries) if (isStoredSecret(name, value)) this.marking.noticeValue(value);
  }

  /** A screenshot cannot be masked once it is taken, so one that shows a value which is typed later is dropped. */
  noteScreenshot({ base64 }: Screenshot, unmasked: string): void {
    this.unmaskedTexts.set(base64, unmasked);
  }

  private readonly isHarmless = ({ base64 }: Screenshot): boolean =>
    !this.marking.find(this.unmaskedTexts.get(base64) ?? '', 'text', true).some(({ sort }) => /own|shared/.test(sort));

  private prepareFor(data: unknown): void {
    this.scrubber.shared.catchUp('test');
    this.marking.noticeIn(data);
  }

  private store(data: unknown, marks: Marks): string {
    this.prepareFor(data);
    const hide = (text: string, kind: TextKind): string => {
      if (kind === 'fingerprint') return this.hasMetCode ? '' : text;
      const marked = this.marking.mark(text, kind, marks);
      if (kind !== 'private' || marked.includes('‹') || text === '') return marked;
      return withoutCodes(text) !== text && isShortCode(text) ? SECRET : this.seals.seal(text, 'text');
    };
    const json = mapTexts(data, hide, this.isHarmless);
    this.hasMetCode ||= this.hidesCode(json);
    return json;
  }

  private readonly shown: Marks = {
    isShown: true,
    of: (found, hidden, kind) => {
      this.hasMetCode ||= isShortCode(found);
      if (hidden.sort === 'own') return `‹${hidden.own.number}›`;
      // A numbered marker lets the patch tell which string in the source is meant.
      return hidden.shared && (kind === 'selector' || kind === 'address') ? `‹${hidden.shared.number}›` : SECRET;
    },
  };

  private readonly stored: Marks = {
    isShown: false,
    of: (found, hidden, kind) => {
      if (hidden.sort === 'own') return numbered(found, hidden.own);
      const { sort, shared } = hidden;
      if (sort === 'email' || sort === 'card') return this.seals.seal(found, sort);
      // A seal can be resolved whichever tests have run, but guesses at a password could be checked against it.
      const isPassword = shared?.source === 'variable' && !shared.isWording;
      if (shared && (isPassword || isShortCode(found) || kind === 'selector' || kind === 'address'))
        return numbered(found, shared);
      return sort === 'labelled' && !isWording(found) && !/\w{16}/.test(found) ? SECRET : this.sealed(found);
    },
  };

  private sealed(text: string): string {
    return isShortCode(text) ? SECRET : this.seals.seal(text, 'text');
  }
}

function numbered(echo: string, { text, number }: { text: string; number: string }): string {
  const form = formOf(echo, text);
  return `‹${number}${form && `:${form}`}›`;
}
