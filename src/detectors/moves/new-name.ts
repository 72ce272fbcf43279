import type { SentRequest } from '../../driver/outline.js';
import type { Swap } from '../../effects/comparison.js';
import { type Effect, factsOf } from '../../effects/effect.js';
import { namesIn } from '../../effects/looks-meant.js';
import { closingOf, type Observed } from '../../effects/observe.js';
import { withoutIds } from '../../effects/paths.js';
import { readRequest } from '../../effects/read-request.js';
import { saysTheSame } from '../../effects/says-the-same.js';
import type { Applied, Detection, Situation } from '../../engine/detector.js';
import { meantChange } from '../../engine/meant-change.js';
import { overlap, wordsOfName } from '../../match/text/words.js';
import { idOfMove, isPassedOver, type Move, showsFault } from './move.js';
import { evidenceFor } from './rewording.js';

/** A check of the address, or a wait for a request, names one that goes by another name now. */
export const newName: Move = async (situation, trial) => {
  const { step, test, failure } = situation;
  const isOfAddress = /^(to\.have\.url|waitForURL)$/.test(step.action);
  const id = idOfMove(situation, `${step.action} ${situation.key.page}`);
  if (!(isOfAddress || failure.acceptRequest) || isPassedOver(trial, id) || (await showsFault(situation)))
    return undefined;
  const { baseline, places, run } = test.baseline.runs();
  const effect = baseline[places.at(-1) ?? -1];
  const observed = run.at(-1);
  if (!effect || !observed) return undefined;
  // The baseline already has the new name of one that this test has met before.
  const known = test.effects.meant.find(({ now }) =>
    (isOfAddress ? factsOf(observed, 'address') : factsOf(observed, 'write', 'read')).some(({ text }) => text === now),
  );
  const swap = known ?? (isOfAddress ? addressSwap(situation, effect) : requestSwap(effect, observed));
  if (!swap) return undefined;

  const shown = closingOf(observed)?.headings ?? [];
  const isSamePage = factsOf(effect, 'heading').some(({ text }) => shown.some((heading) => saysTheSame(text, heading)));
  const meant = known ?? (await meantChange(test, swap, { isSamePage }));
  const [from, to] = namesIn(swap);
  const detection: Detection = {
    problem: `${swap.before} is now ${swap.now}.`,
    remedies: [],
    suggestion: { kind: 'expected-text', from, to },
    appEdit: meant?.appEdit,
    changesExpectation: meant !== undefined,
    comparison: { recorded: swap.before, found: swap.now, evidence: [] },
  };
  const isIt = (request: SentRequest): boolean => readRequest(request).some(({ line }) => line === swap.now);
  const outcome = meant && trial.mayExpect && (isOfAddress ? failure.accept?.() : failure.acceptRequest?.(isIt));
  if (!outcome) return { ...detection, isAside: true };
  const apply = async (): Promise<Applied> => {
    test.effects.expect(test, meant);
    return { worked: true, did: evidenceFor(meant), outcome };
  };
  return { ...detection, guess: id, remedies: [{ name: 'expect', plan: 'expect the new name', isTry: true, apply }] };
};

function addressSwap({ driver, test }: Situation, effect: Effect): Swap | undefined {
  const before = factsOf(effect, 'address').at(-1)?.text;
  const now = withoutIds(driver.location().page);
  const hasMoved = now !== withoutIds(test.timeline.latest?.opening?.address ?? '');
  return before && before !== now && hasMoved ? { of: 'address', before, now } : undefined;
}

/** A recorded request that has not been sent, and the new one that is most like it. A write goes before a read. */
function requestSwap(effect: Effect, observed: Observed): Swap | undefined {
  for (const kind of ['write', 'read'] as const) {
    const [recorded = [], sent = []] = [effect, observed].map((facts) => factsOf(facts, kind).map(({ text }) => text));
    const swaps = recorded
      .filter((line) => !sent.includes(line))
      .flatMap((before) =>
        sent.filter((line) => !recorded.includes(line)).map((now): Swap => ({ of: 'request', before, now })),
      );
    const likeness = ({ before, now }: Swap): number => overlap(wordsOfName(before), wordsOfName(now));
    const [best] = swaps.sort((a, b) => likeness(b) - likeness(a));
    if (best) return best;
  }
  return undefined;
}
