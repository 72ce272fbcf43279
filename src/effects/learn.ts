import { type Baseline, type Effect, type Fact, NEARBY, placesIn } from './effect.js';
import { nameOf } from './to-baseline.js';

/** A fact is expected once this many green runs in a row have had it, and forgotten once as many have not. */
const RUNS = 4;
const ALWAYS = '1'.repeat(RUNS);
const NEVER = '0'.repeat(RUNS);
/** A count of requests or a time is brought up to date once it is off by so much. */
const TOLERANCE = { times: 2, requests: 3, ms: 1000 };

/** Whether every green run had at least one of these facts. */
export const haveAlwaysCome = (facts: Fact[]): boolean =>
  [...ALWAYS].every((_, run) => facts.some(({ runs = ALWAYS }) => runs[run] === '1'));

/** The latest green run did not have it. */
export const hasLapsed = ({ runs }: Fact): boolean => runs?.endsWith('0') === true;

/** The baseline after one more green run, or `undefined` if the stored one still holds. Its first `unwatched` actions have shown nothing. */
export function learn(stored: Baseline | undefined, seen: Baseline, unwatched = 0): Baseline | undefined {
  if (!stored) return seen;
  const before = placesIn(stored, seen).map((place) => (place === undefined ? undefined : stored[place]));
  const old = before.map((effect) => effect?.facts ?? []);
  const fresh = seen.map(({ facts }, at) => (at < unwatched ? (old[at] ?? []) : facts));
  postpone(old, fresh);
  postpone(fresh, old);
  const learnt = seen.map((effect, at): Effect => {
    const earlier = before[at];
    if (earlier && at < unwatched) return earlier;
    // What another kind of driver saw is no guide.
    if (!earlier || Boolean(earlier.lacksRequests) !== Boolean(effect.lacksRequests)) return effect;
    return { ...effect, facts: merge(old[at] ?? [], fresh[at] ?? []) };
  });
  const holds = learnt.length === stored.length && learnt.every((effect, at) => isAsStored(effect, stored[at]));
  return holds ? undefined : learnt;
}

/** A fact that one run had after an action, and the other after a later one, is expected only by the later. */
function postpone(one: Fact[][], other: Fact[][]): void {
  const has = (facts: Fact[] | undefined, fact: Fact): boolean =>
    facts?.some((it) => nameOf(it) === nameOf(fact)) === true;
  for (const [at, facts] of one.entries()) {
    const mayMove = (fact: Fact): boolean => !/^(change|switch|reach)$/.test(fact.kind) && !has(other[at], fact);
    for (const fact of facts.filter(mayMove)) {
      const isItsPlace = (later: number): boolean => has(other[later], fact) && !has(one[later], fact);
      const later = Array.from({ length: NEARBY }, (_, step) => at + 1 + step).find(isItsPlace);
      if (later === undefined) continue;
      one[at] = (one[at] as Fact[]).filter((kept) => kept !== fact);
      one[later] = [...(one[later] as Fact[]), fact];
    }
  }
}

function merge(old: Fact[], fresh: Fact[]): Fact[] {
  const known = new Set(old.map(nameOf));
  const seen = new Set(fresh.map(nameOf));
  const writeOf = ({ of = '' }: Fact): string => nameOf({ kind: 'write', text: of });
  const next = (fact: Fact, runs: string): Fact[] => {
    // A field can only be missed in a write that was sent.
    if (fact.kind === 'field' && !(known.has(writeOf(fact)) && seen.has(writeOf(fact)))) return [fact];
    const latest = runs.slice(1) + Number(seen.has(nameOf(fact)));
    return latest === NEVER ? [] : [{ ...fact, runs: latest === ALWAYS ? undefined : latest }];
  };
  const merged = [
    ...old.flatMap((fact) => next(fact, fact.runs ?? ALWAYS)),
    ...fresh.flatMap((fact) => (known.has(nameOf(fact)) ? [] : next(fact, NEVER))),
  ];
  const kept = new Set(merged.map(nameOf));
  return merged.filter((fact) => fact.kind !== 'field' || kept.has(writeOf(fact)));
}

function isAsStored(effect: Effect, stored: Effect | undefined): boolean {
  const gist = ({ name, lacksRequests = false, lacksPage = false, watchedOn, facts }: Effect): string =>
    JSON.stringify([name, lacksRequests, lacksPage, watchedOn, facts.map((fact) => [nameOf(fact), fact.runs])]);
  if (!stored || gist(effect) !== gist(stored)) return false;
  const isNear = (measure: 'requests' | 'ms'): boolean =>
    Math.max(effect[measure], stored[measure]) <=
    TOLERANCE.times * Math.min(effect[measure], stored[measure]) + TOLERANCE[measure];
  return isNear('requests') && isNear('ms');
}
