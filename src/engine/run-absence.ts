import type { Diagnosis } from '../events/finding.js';
import { describeElement } from '../match/describe-element.js';
import { describeHeal, toReplacement } from '../relocate/drift-heal.js';
import { matchOnPage } from '../relocate/match-on-page.js';
import { toCode } from '../selector/to-code.js';
import { LOOK_MS } from './attempt.js';
import type { Hint } from './known-heals.js';
import { now, within } from './pause.js';
import { pictureOf } from './picture-of.js';
import { Recorder } from './recorder.js';
import type { Site } from './situation.js';
import type { Outcome, Step } from './step.js';
import type { StepListener } from './step-run.js';
import { Treatment } from './treatment.js';

/**
 * Runs a step that is content with finding nothing. Rule 6: it is never healed into finding something, but a locator
 * that this test has healed stays healed. If its element is there under another name, the pass draws a warning.
 */
export async function runAbsence(site: Site, listener: StepListener): Promise<Outcome> {
  const { step, test, driver } = site;
  const startedAt = now();
  const safely = <Value>(work: Promise<Value>): Promise<Value | undefined> =>
    within(LOOK_MS, work).catch((error: unknown) => void test.degraded('record', error));
  const hint = await safely(earlierHeal(site));
  const healed = hint?.alternatives[0]?.selector;

  const recorder = new Recorder(site);
  const isThere = async (): Promise<boolean> =>
    (await recorder.confirm()) || ((await driver.count(step.selector)) !== 0 && (await recorder.look())?.count !== 0);
  const looking = healed ? undefined : safely(isThere());
  const outcome = await step.perform(healed ?? step.selector, undefined);
  if (hint) listener.found(stillHealed(step, hint));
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

/**
 * The heal of this test that applies to a step whose own selector finds nothing. One from another page, or of a longer
 * selector, counts only if it finds something: the check would otherwise pass while its element is still there.
 */
async function earlierHeal({ step, test, key, driver }: Site): Promise<Hint | undefined> {
  const [hint, leads] = [test.heals.hintFor(step.selector, key), test.heals.leadsFor(step.selector)];
  if ((!hint?.inTest && leads.length === 0) || (await driver.count(step.selector)) !== 0) return undefined;
  if (hint?.inTest) return hint;
  for (const lead of leads) if (await driver.count(lead.alternatives[0]?.selector ?? '')) return lead;
  return undefined;
}

function stillHealed(step: Step, { alternatives, by, confidence = 1 }: Hint): Diagnosis {
  const replacement = toReplacement(alternatives);
  const reason = describeHeal(step, replacement, by, ['an earlier step of this test healed it']);
  return { class: 'locator-drift', outcome: 'healed', by, confidence, reason, replacement, trail: [] };
}

async function vacuous(site: Site): Promise<Diagnosis | undefined> {
  const { step, test, key } = site;
  if (test.seen.has(step.selector) || test.records.own(key).length === 0) return undefined;
  await test.records.unseal(site);
  const [record] = test.records.own(key);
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
