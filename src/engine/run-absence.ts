import type { Diagnosis } from '../events/finding.js';
import { describeElement } from '../match/describe-element.js';
import { driftHeal } from '../relocate/drift-heal.js';
import { matchOnPage } from '../relocate/match-on-page.js';
import { toCode } from '../selector/to-code.js';
import { LOOK_MS } from './attempt.js';
import { now, within } from './pause.js';
import { pictureOf } from './picture-of.js';
import { Recorder } from './recorder.js';
import type { Site } from './situation.js';
import type { Outcome } from './step.js';
import type { StepListener } from './step-run.js';
import { Treatment } from './treatment.js';

/**
 * Runs a step that is content with finding nothing. Rule 6: it is never healed into finding something, but a locator
 * that this test has healed stays healed. If its element is there under another name, the pass draws a warning.
 */
export async function runAbsence(site: Site, listener: StepListener): Promise<Outcome> {
  const { step, test, key, driver } = site;
  const startedAt = now();
  const safely = <Value>(work: Promise<Value>): Promise<Value | undefined> =>
    within(LOOK_MS, work).catch((error: unknown) => void test.degraded('record', error));
  const hint = test.heals.hintFor(step.selector, key);
  const isStale = hint?.inTest && (await safely(driver.probe(step.selector, 'look', {})))?.count === 0;
  const healed = isStale ? hint.alternatives[0]?.selector : undefined;

  const recorder = new Recorder(site);
  const isThere = async (): Promise<boolean> =>
    (await recorder.confirm()) || ((await driver.count(step.selector)) !== 0 && (await recorder.look())?.count !== 0);
  const looking = healed ? undefined : safely(isThere());
  const outcome = await step.perform(healed ?? step.selector, undefined);
  if (healed && hint) {
    const { found, applied } = driftHeal(step, { title: '', print: '', madeFor: '', confidence: 1, ...hint }, hint.by, [
      'an earlier step of this test healed it',
    ]);
    const { replacement, confidence = 1 } = found;
    listener.found({
      class: 'locator-drift',
      outcome: 'healed',
      by: hint.by,
      confidence,
      reason: applied.did,
      replacement,
      trail: [],
    });
  }
  if (!outcome.ok) {
    const diagnose = async (): Promise<void> => {
      if (driver.isClosed() || (await step.callSite()).handled) return;
      const next = await new Treatment(site, startedAt).treat(healed ?? step.selector, outcome, false);
      if (next.go === 'fail') listener.found(next.diagnosis);
    };
    await safely(diagnose());
  } else if (looking) {
    const wasThere = await looking;
    if (wasThere) listener.worked();
    const warning = await safely(wasThere === false ? vacuous(site) : recorder.keep());
    if (warning) listener.found(warning);
  }
  return outcome;
}

async function vacuous(site: Site): Promise<Diagnosis | undefined> {
  const { step, test, key } = site;
  const [record] = test.seen.has(step.selector) ? [] : test.records.own(key);
  const { verdict } = (record && (await matchOnPage(site, step.selector, record))) ?? {};
  const [element] = verdict?.matched && verdict.sure ? verdict.elements : [];
  if (!record || !element?.visible) return undefined;
  const [recorded, found] = [describeElement(record.targets[0]), describeElement(element)];
  return {
    class: 'locator-drift',
    outcome: 'warning',
    by: 'rules',
    confidence: verdict?.matched ? verdict.confidence : 0,
    reason: `${toCode(step.selector)} finds nothing, so this check proves nothing. On the green run it found ${recorded}, which is still there as ${found}.`,
    comparison: { recorded, found, evidence: verdict?.matched ? verdict.grounds : [] },
    trail: [],
    picture: await pictureOf(site, element.ref),
  };
}
