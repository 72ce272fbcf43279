import { compareEffects } from '../effects/describe-effect.js';
import { factsOf } from '../effects/effect.js';
import type { Departure } from '../effects/find-departure.js';
import { leftByFault } from '../effects/is-fault.js';
import type { Observed } from '../effects/observe.js';
import type { Diagnosis } from '../events/finding.js';
import { asSentence, type Reason } from '../reasons/reason.js';
import { ADVICE, explain } from './explanation.js';
import type { TestContext } from './step.js';
import { causeOf } from './take-back.js';

const REQUESTS_SHOWN = 4; // A diagnosis must stay short.

/** A wait that is no step, by what it waits for. */
export type Awaited = 'address' | 'request';

/** The diagnosis of a test that has failed outside any step: where it left its baseline, and what happened instead. */
export async function explainEnding(
  test: TestContext,
  departure: Departure | undefined,
  awaited: Awaited | undefined,
): Promise<Diagnosis | undefined> {
  const instead = awaited && (await whatHappenedInstead(test, awaited));
  const first = departure?.reason ?? instead;
  if (!first) return undefined;
  const summary = asSentence(first);
  const runs = test.baseline.runs();
  const isFault = departure && leftByFault(departure, runs);
  return {
    ...{ class: 'unknown', outcome: 'refused', by: 'rules', confidence: 0, trail: [] },
    ...explain(summary, [instead && asSentence(instead)], isFault ? ADVICE.fault : ADVICE.change),
    effects: departure && compareEffects(runs, departure.index),
    reasonKey: first.key,
    isFault,
    cause: departure ? causeOf(departure, runs) : { key: summary, summary, evidence: [], staleTokens: [] },
  };
}

export async function whatHappenedInstead({ timeline }: TestContext, awaited: Awaited): Promise<Reason | undefined> {
  await timeline.lookLast();
  const latest = timeline.observe().at(-1);
  if (!latest || !timeline.driver) return undefined;
  const step = latest.action.title;
  if (awaited === 'request') return { key: 'sent-instead', step, lines: requestsAfter(latest) };
  const address = timeline.driver.location().page;
  return { key: address === latest.action.opening?.address ? 'stayed-at' : 'went-instead', step, address };
}

/** Writes come first. */
function requestsAfter(latest: Observed): string[] {
  const lines = [...factsOf(latest, 'write'), ...factsOf(latest, 'read')].map(({ text }) => text);
  return [...new Set(lines)].slice(0, REQUESTS_SHOWN);
}
