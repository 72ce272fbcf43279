// In a run of `repair`: a test's baseline, as it would be with an edit that is being tried.
import type { Swap } from './comparison.js';
import { type Baseline, type Effect, type Fact, type FactKind, withoutData } from './effect.js';
import { pathIn } from './paths.js';
import { digestOfLine, type Hide } from './to-baseline.js';

const KINDS: Record<Swap['of'], FactKind[]> = {
  request: ['read', 'write', 'repeat', 'failure'],
  address: ['address', 'document'],
  text: ['dialog', 'heading', 'notice', 'passing', 'closed'],
};

/** A request, an address or a text goes by another name now. */
export function withSwap(baseline: Baseline, { of, before, now }: Swap, hide: Hide): Baseline {
  const stored = (text: string): string => (of === 'text' ? withoutData(hide(text, 'text')) : hide(text, 'address'));
  const [old, current] = [before, now].map(stored) as [string, string];
  const renew = (text: string): string => (text === old ? current : text);
  const renewFact = (fact: Fact): Fact => {
    if (of === 'address' && fact.kind === 'read' && pathIn(fact.text) === old)
      return { ...fact, text: `GET ${current}` };
    return {
      ...fact,
      text: KINDS[of].includes(fact.kind) ? renew(fact.text) : fact.text,
      of: fact.of && renew(fact.of),
    };
  };
  const [oldLine, newLine] = [before, now].map((text) => digestOfLine(text, hide)) as [string, string];
  const renewLines = (lines: string[] | undefined): string[] | undefined =>
    lines?.map((line) => (line === oldLine ? newLine : line));
  return baseline.map((effect) => ({
    ...effect,
    facts: effect.facts.map(renewFact),
    came: renewLines(effect.came),
    went: renewLines(effect.went),
  }));
}

/** The action at `place` is no longer needed, since the one before now leaves the page as both did. */
export function withoutAction(baseline: Baseline, place: number): Baseline {
  const removed = baseline[place] as Effect;
  const previous = baseline[place - 1];
  if (!previous) return baseline.toSpliced(place, 1);
  const isOfPage = ({ kind }: Fact): boolean => /^(address|document|read|dialog|heading)$/.test(kind);
  const isOwn = ({ kind }: Fact): boolean => /^(closed|change|switch|reach)$/.test(kind);
  const facts = [...previous.facts.filter((fact) => !isOfPage(fact)), ...removed.facts.filter((fact) => !isOwn(fact))];
  const stayed = (lines: string[] = [], undone: string[] = []): string[] =>
    lines.filter((line) => !undone.includes(line));
  const lines = previous.came &&
    removed.came && {
      came: [...stayed(previous.came, removed.went), ...stayed(removed.came, previous.went)],
      went: [...stayed(previous.went, removed.came), ...stayed(removed.went, previous.came)],
    };
  return baseline.toSpliced(place - 1, 2, { ...previous, facts, came: lines?.came, went: lines?.went });
}
