// Rule "app's job": a remedy never makes up for what the app did by itself on the green run.
import type { Layer } from '../driver/capabilities.js';
import { type Fact, factsOf } from '../effects/effect.js';
import type { Observed } from '../effects/observe.js';
import { saysTheSame } from '../effects/says-the-same.js';
import { digestOfLine, requestCountOf } from '../effects/to-baseline.js';
import type { Situation } from '../engine/detector.js';
import type { Entry } from '../engine/entries.js';
import type { Reason } from '../reasons/reason.js';

/** Extra time is given for this many times the requests of the green run, and so many more. */
const MORE_REQUESTS = { times: 1.5, plus: 5 };

const leadsElsewhere = (effect: { facts: Fact[] }): boolean => factsOf(effect, 'address', 'screen').length > 0;

/** Why no remedy may bring the element into reach: an action of the test did that on the green run. */
export async function broughtIntoReach(situation: Situation): Promise<Reason | undefined> {
  const { baseline } = situation.test;
  const departure = await baseline.firstDeparture();
  const { run, places } = baseline.runs();
  const latest = run.at(-1);
  if (!latest || latest.action.isLoad) return undefined;
  const before = baseline.effects[places.at(-1) ?? -1];
  const own = situation.step.act ? baseline.effectOf(situation) : undefined;
  // An element that is only read has no record of when it came, so any new text at the same address may have been it.
  const hadNewText = before !== undefined && Boolean(before.came?.length) && !leadsElsewhere(before);
  const wasRevealed = own ? factsOf(own, 'reach').length > 0 : hadNewText;
  const isUndone =
    departure?.mayPass === true && run.slice(departure.index).every(({ came, action }) => came && !action.isLoad);
  return wasRevealed || isUndone ? { key: 'own-action-revealed' } : undefined;
}

/** Why a layer must stay: the test's last click brought it up, and it is not a notice that the green run had. */
export async function broughtUp({ test }: Situation, layer: Layer, isNotice: boolean): Promise<Reason | undefined> {
  await test.timeline.look({ isWhole: false });
  const { run, baseline, places, hide } = test.baseline.runs();
  const latest = run.at(-1);
  if (!latest?.action.isClick || leadsElsewhere(latest)) return undefined;
  // A native dialog hides which screen it is on, so the green run has to say whether that is a new one.
  if (baseline[places.at(-1) ?? -1]?.facts.some(({ kind }) => kind === 'screen')) return undefined;
  const byTest = { key: 'own-action-layer', step: latest.action.title } as const;
  if (latest.action.isUnwatched) return byTest;
  const squeeze = (text: string): string => text.replace(/\s/g, '').toLowerCase();
  const lines =
    latest.came?.filter((line) => /\p{L}/u.test(line) && squeeze(layer.prose).includes(squeeze(line))) ?? [];
  if (lines.length === 0) return undefined;
  const isRecorded = (line: string): boolean =>
    baseline.some(
      (effect) =>
        effect.came?.includes(digestOfLine(line, hide)) ||
        factsOf(effect, 'notice', 'passing').some(({ text }) => saysTheSame(text, line)),
    );
  // With no baseline, a notice of success is taken for the usual one.
  const isUsual = baseline.length > 0 ? lines.some(isRecorded) : isNotice;
  return isUsual ? undefined : byTest;
}

/** Why a lost value is not entered again: it held until a later action of the test. */
export async function wipedByTest({ test }: Situation, wiped: Pick<Entry, 'name'>[]): Promise<Reason | undefined> {
  await test.timeline.look({ isWhole: false });
  const run = test.timeline.observe();
  const names = wiped.map(({ name }) => name);
  const lostIn = (name: string): Observed | undefined =>
    run.findLast((observed) => factsOf(observed, 'lost').some(({ text }) => text === name)) ??
    run.findLast(({ action }) => !action.isClick);
  // A page that is taken over by its script late loses every entry so far, the latest one too.
  const culprit = names.map(lostIn).find((observed) => observed && !names.includes(observed.action.name));
  return culprit && { key: 'own-action-wiped', step: culprit.action.title };
}

/** Why a step gets no more time: the page is slow because it makes far more requests than on the green run. */
export function asksForMore({ test }: Situation): Reason | undefined {
  const { run, baseline, places } = test.baseline.runs();
  const latest = run.at(-1);
  const place = places.at(-1);
  if (!latest || place === undefined) return undefined;
  // The green run may have gone on before this action's requests were all made.
  const before = baseline.slice(place, place + 2).reduce((sum, { requests }) => sum + requests, 0);
  const allowed = MORE_REQUESTS.times * before + MORE_REQUESTS.plus;
  const count = requestCountOf(latest);
  const awaitsAnEarlyOne = latest.exchanges.slice(0, allowed).some((exchange) => test.timeline.isUnderWay(exchange));
  return count > allowed && !awaitsAnEarlyOne ? { key: 'more-requests', recorded: before, made: count } : undefined;
}
