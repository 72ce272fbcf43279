import type { EffectChange } from '../events/finding.js';
import { quoted } from '../portable/text.js';
import type { Runs } from './comparison.js';
import { type Effect, type Fact, type FactKind, factsOf } from './effect.js';
import { closingOf, type Observed } from './observe.js';
import { toBaseline } from './to-baseline.js';

const MOST_NAMED = 3; // A reviewer needs the gist.

const NAMES: Partial<Record<FactKind, (text: string) => string>> = {
  write: (line) => `sent ${line}`,
  address: (path) => `led to ${path}`,
  popup: () => 'opened a new tab',
  download: () => 'began a download',
  dialog: (title) => `opened the dialog ${quoted(title)}`,
  notice: (text) => `showed the notice ${quoted(text)}`,
  closed: (title) => `closed the dialog ${quoted(title)}`,
  heading: (text) => `showed the heading ${quoted(text)}`,
};

const FAULT_NAMES: typeof NAMES = {
  failure: (line) => `had no success with ${line}`,
  stopped: (line) => `tried to send ${line}`,
  error: () => 'threw an uncaught error',
};

/** For a heal whose test has kept to its baseline from the action `from` on: what was the same, and what was not checked. */
export function describeEffect({ baseline, run, places }: Runs, from: number): string | undefined {
  const held = run
    .map((observed, at) => ({ observed, action: observed.action, effect: baseline[places[at] ?? -1] }))
    .filter(({ action }, at) => at >= from && !action.isLoad);
  const [first] = held;
  if (!first) return undefined;
  if (!first.effect)
    return 'its effect was not compared, since no green run has recorded one. Only errors and server faults were looked for';
  const isBlind = held.some(({ action, effect }) => action.lacksRequests || effect?.lacksRequests);
  const unchecked = [
    isBlind ? '. The methods and fields of requests, and uncaught errors, were not checked' : '',
    first.effect.lacksPage || !closingOf(first.observed) ? '. What the page showed next was not checked' : '',
  ].join('');
  for (const { action, effect, observed } of held) {
    const said = effect && inWords(effect, observed);
    if (said) return `as on the green run, ${action.title} ${said}${unchecked}`;
  }
  return `as on the green run, no write or error followed${unchecked}`;
}

/** What the app did after one action of a run, beside what every green run had there. */
export function compareEffects(runs: Runs, index: number, kinds?: FactKind[]): EffectChange | undefined {
  const { baseline, run, places, hide } = runs;
  const effect = baseline[places[index] ?? -1];
  const observed = run[index];
  if (!effect || !observed) return undefined;
  const isWanted = ({ kind }: Fact): boolean => kinds?.includes(kind) ?? true;
  // In the form of a baseline, which holds no values, both sides can be compared.
  const now = toBaseline([observed], hide).flatMap(({ facts }) => facts.filter(isWanted));
  const before = effect.facts.filter((fact) => !fact.runs && isWanted(fact));
  return { step: observed.action.title, before: listed(before), now: listed(now) };
}

/** A sentence on what an action has brought up or led to that it did not on the green run. */
export function whatCameInstead(runs: Runs, index: number): string | undefined {
  const shown = compareEffects(runs, index, ['address', 'popup', 'dialog', 'notice', 'heading']);
  const added = shown?.now.filter((line) => !shown.before.includes(line)) ?? [];
  return added.length > 0 ? `Instead, the app ${added.slice(0, MOST_NAMED).join(' and ')}.` : undefined;
}

function listed(facts: Fact[]): string[] {
  const lines = Object.entries({ ...NAMES, ...FAULT_NAMES }).flatMap(([kind, name]) =>
    [...new Set(factsOf({ facts }, kind as FactKind).map(({ text }) => name(text)))].slice(0, MOST_NAMED),
  );
  return lines.length > 0 || factsOf({ facts }, 'change').length === 0 ? lines : ['changed the page'];
}

/** Of what has varied between green runs, it names only what this run had too. */
function inWords(effect: Effect, now: Observed): string {
  const hasCome = ({ kind, text, runs }: Fact): boolean => !runs || factsOf(now, kind).some((it) => it.text === text);
  const shared = (kind: string): Fact[] => factsOf(effect, kind as FactKind).filter(hasCome);
  const said = Object.entries(NAMES).flatMap(([kind, name]) =>
    shared(kind)
      .slice(0, 1)
      .map(({ text }) => name(text)),
  );
  return said.slice(0, MOST_NAMED).join(' and ') || (shared('change').length > 0 ? 'changed the page' : '');
}
