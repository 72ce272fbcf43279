import type { Alternative, Diagnosis } from '../events/finding.js';
import type { MemoryReader, RecordKey, RememberedHeal } from '../events/memory-entry.js';
import type { Dialect } from '../selector/locator.js';
import { withHealedStart, withHealedTokens } from '../selector/renames.js';
import { isForgotten } from './decided.js';
import type { TypedValues } from './privacy/typed-values.js';
import type { RunHeals } from './run-heals.js';

/** A heal of one selector, with what is needed to check it again. */
export interface KnownHeal {
  alternatives: Alternative[];
  /** What the element that it found was called. */
  title: string;
  /** The fingerprint of that element. */
  fingerprint: string;
  /** The step that it was made for: its record's fingerprint, whether it asserts, and how bold the rules were. */
  madeFor: string;
  confidence: number;
  /** The very element, and where its record had it. Only the test that made the heal has this. */
  element?: { ref: number; place: string };
  /** What the element said on the green run, and what it says now. Only the test that made the heal has this. */
  wording?: { before: string; now: string };
  /** `repair` is only trying it, so no other test may take it for a heal. */
  isGuess?: boolean;
}

/** What the memory holds of it. Another test checks it in full, as it would a new one. */
type HealBody = Pick<KnownHeal, 'alternatives' | 'title' | 'confidence'>;

/** A known heal that may apply to a step. It lets the step be healed at once, never unchecked. */
export interface Hint extends Partial<KnownHeal> {
  alternatives: Alternative[];
  by: Diagnosis['by'];
  /** It was made earlier in this very test. */
  inTest: boolean;
  /** An earlier run's model chose it. */
  byModel?: boolean;
  /** It was made on another page, so it says little by itself. */
  isFromElsewhere?: boolean;
}

/** The heals that one test can draw on: its own, its run's, and those of earlier runs. */
export class KnownHeals {
  private own: { selector: string; heal: KnownHeal; stored: RememberedHeal; by: Diagnosis['by'] }[] = [];

  constructor(
    private readonly memoryReader: MemoryReader,
    private readonly run: RunHeals,
    private readonly typed: TypedValues,
    private readonly dialect: Dialect,
  ) {}

  /** This test has had a heal, so it would have failed as it is written. */
  get hasOwn(): boolean {
    return this.own.length > 0;
  }

  /** For the recorded words of this test's heals, the words that they found. */
  rewordings(): Map<string, string> {
    return new Map(
      this.own.flatMap(({ heal: { wording } }) => (wording?.before ? [[wording.before, wording.now] as const] : [])),
    );
  }

  /** Takes in what other workers have healed. */
  catchUp(): void {
    this.run.catchUp();
  }

  add(selector: string, key: RecordKey, heal: KnownHeal, by: Diagnosis['by']): RememberedHeal {
    const { project, page } = key;
    const chooser = by === 'memory' ? (this.stored(key)?.by ?? 'rules') : by;
    const { alternatives, title, confidence } = heal;
    const body = this.typed.stringify({ alternatives, title, confidence } satisfies HealBody);
    const stored = { project, page, selector: key.selector, by: chooser, body };
    this.own.unshift({ selector, heal, stored, by });
    return stored;
  }

  /** Drops the heals of a selector that has found its own element after all. */
  revoke(selector: string, key: RecordKey): void {
    this.own = this.own.filter((known) => known.selector !== selector);
    this.run.revoke(key);
  }

  wasRevoked(key: RecordKey): boolean {
    return this.run.wasRevoked(key);
  }

  /** Rule "unproven heal": a heal is a guess until its test passes. */
  confirm(): void {
    if (this.own.some(({ heal }) => heal.isGuess)) return;
    for (const { stored } of this.own.toReversed()) this.run.add(stored);
  }

  hintFor(selector: string, key: RecordKey): Hint | undefined {
    const onPage = this.own.filter(({ stored }) => stored.page === key.page);
    const same = onPage.find((known) => known.selector === selector);
    if (same) return { ...same.heal, by: same.by, inTest: true };
    const [carried] = this.carry(onPage, selector, [withHealedStart]);
    if (carried) return carried;
    const stored = this.stored(key);
    return stored && this.toHint(stored);
  }

  /** For a step in trouble: also what other workers have healed, and the same selector's heals on other pages. */
  hintsFor(selector: string, key: RecordKey): Hint[] {
    this.catchUp();
    const own = this.own.find((known) => known.selector === selector && known.stored.page !== key.page);
    const other = this.run.of(key).find(({ page }) => page !== key.page);
    return [
      this.hintFor(selector, key),
      own && { ...own.heal, by: own.by, inTest: true, isFromElsewhere: true },
      other && { ...this.toHint(other), isFromElsewhere: true },
    ].filter((hint) => hint !== undefined);
  }

  /** What this test's heals, on any page, would make of a selector. They are leads, and none has been checked. */
  leadsFor(selector: string): Hint[] {
    return this.carry(this.own, selector, [withHealedStart, withHealedTokens]);
  }

  /** Whether the team has forgotten the heal that one of these selectors is. With its decisions unread, it may have. */
  isForgotten(key: RecordKey, alternatives: Alternative[]): boolean {
    const decisions = this.memoryReader.decisions();
    return !decisions || isForgotten(decisions, key.selector, alternatives);
  }

  private carry(heals: typeof this.own, selector: string, ways: (typeof withHealedStart)[]): Hint[] {
    const { parse, print } = this.dialect;
    return heals.flatMap(({ selector: stale, heal, by }) => {
      const healed = parse(heal.alternatives[0]?.selector ?? stale);
      const carried = ways.map((way) => way(parse(selector), parse(stale), healed)).find(Boolean);
      return carried ? [{ alternatives: [{ selector: print(carried) }], by, inTest: true }] : [];
    });
  }

  private toHint({ body, by }: RememberedHeal): Hint {
    const { alternatives, title, confidence } = this.typed.parse<HealBody>(body);
    return { alternatives, title, confidence, by: 'memory', inTest: false, byModel: by === 'model' };
  }

  private stored(key: RecordKey): RememberedHeal | undefined {
    const heal = this.run.of(key).find(({ page }) => page === key.page) ?? this.memoryReader.healOf(key);
    // It may have been forgotten on another machine, with another memory.
    return heal && !this.isForgotten(key, this.toHint(heal).alternatives) ? heal : undefined;
  }
}
