import type { Detection, Detector, Situation } from '../../engine/detector.js';
import { busyness } from '../../engine/settling.js';
import type { TestTrial } from '../../engine/step.js';
import type { Alternative, AppEdit } from '../../events/finding.js';
import type { Guess } from '../../events/trial.js';
import { isTie } from '../../match/candidate.js';
import type { SeenElement } from '../../match/element-record.js';
import { titleOf } from '../../match/element-record.js';
import { markupWords } from '../../match/hooks.js';
import { nameElements } from '../../match/name-element.js';
import { hash } from '../../portable/text.js';
import { say, whatToCheck } from '../../reasons/reason.js';
import { editOfElement } from '../edit-of-element.js';
import { compare, offer, problemOf, toKnownHeal } from '../offer.js';
import { relocate } from '../relocate.js';
import type { Writable } from './find-proposals.js';
import { findProposals } from './find-proposals.js';
import { isNewlyDestructive } from './is-newly-destructive.js';
import { judgeWords } from './judge-words.js';
import { OpenChoice } from './open-choice.js';
import { toOption, toSubject } from './to-question.js';

type Lead = Guess & Writable & { appEdit: AppEdit | undefined };

/** Rule "proposals on trial": in a run of `repair`, a step goes on with its likeliest proposal that is still untried. */
export const guess: Detector = {
  class: 'locator-drift',
  async detect(situation) {
    const { step, selector, look, test, record, driver } = situation;
    const { trial } = test;
    if (!trial || !selector || selector !== step.selector || !situation.canRetarget) return undefined;
    const isAmbiguous = situation.failure.type === 'ambiguous';
    if (step.mode === 'absence' && !isAmbiguous) return undefined;
    if (look.count > 0 && !isAmbiguous && (look.visible || !step.purpose.visible)) return undefined;
    const relocation = await relocate(situation).catch(() => undefined);
    if (relocation?.barred || relocation?.chosen || (!isAmbiguous && busyness(driver, record))) return undefined;
    // A second element that users cannot tell from the first may be the very bug.
    if (isAmbiguous && relocation && isTie(relocation.candidates)) return undefined;

    // The agent has had this step, and what it turned down is not tried behind its back.
    if (trial.agent && (await OpenChoice.of(situation))) return undefined;

    const found = (await leadsFor(situation, trial)).filter(({ id }) => !trial.rejected.includes(id));
    const leads = await advised(situation, trial, found);
    const open = leads.filter(({ id, isHeld }) => !isHeld && !trial.skipped.includes(id));
    const chosen = await choose(situation, open);
    const candidates = leads.map(({ proposal: _, write: __, appEdit: ___, ...candidate }) => candidate);
    trial.tell({ locator: driver.dialect.toCode(selector), candidates, tried: chosen?.lead.id });
    return chosen && tryOut(situation, chosen.lead, chosen.alternatives);
  },
};

/** A model puts its favourite first, since a wrong guess costs a run, and holds back what it takes for another action. */
async function advised(situation: Situation, trial: TestTrial, leads: Lead[]): Promise<Lead[]> {
  const advisor = leads.length > 0 ? await situation.advisor() : undefined;
  if (!advisor) return leads;
  const choice = await OpenChoice.of(situation);
  return situation.clock.aside(situation.test.settings.modelStepTime, async () => {
    const options = leads.map((lead, ref) => ({ ...toOption(situation, lead.proposal.elements[0]), ref }));
    const best = leads.length > 1 ? await advisor.favourite({ ...toSubject(situation), options }) : 0;
    const ordered: Lead[] = [];
    for (const lead of [...leads.filter((_, at) => at === best), ...leads.filter((_, at) => at !== best)]) {
      const mayHold = choice && !lead.isHeld && !trial.allowed.includes(lead.id);
      const isOther = mayHold && (await judgeWords(advisor, situation, lead.proposal)).meaning === 'different';
      ordered.push(isOther ? { ...lead, isHeld: true, isHeldByModel: true } : lead);
    }
    return ordered;
  });
}

/** A read changes nothing, so it is tried on each here and now. An action can only be tried by running the test. */
async function choose(
  { step, test, key }: Situation,
  leads: Lead[],
): Promise<{ lead: Lead; alternatives: Alternative[] } | undefined> {
  let first: { lead: Lead; alternatives: Alternative[] } | undefined;
  for (const lead of leads) {
    const alternatives = await lead.write();
    const [best] = alternatives;
    if (!best || test.heals.isForgotten(key, alternatives)) continue;
    if (step.mode === 'act' || (await step.rehearse(best.selector)).ok) return { lead, alternatives };
    first ??= { lead, alternatives };
  }
  return first;
}

function tryOut(
  situation: Situation,
  { id, element, proposal, appEdit }: Lead,
  alternatives: Alternative[],
): Detection {
  const { evidence, why, elements } = proposal;
  const heal = { ...toKnownHeal(proposal, alternatives, situation.record), isGuess: true };
  return {
    ...offer(situation, { ...heal, by: 'rules', inTest: false }, evidence, heal),
    problem: problemOf(situation),
    guess: id,
    appEdit,
    proposal: { candidate: element, doubt: why.doubt, why: say(why), check: whatToCheck(why) },
    comparison: { ...compare(situation.record, undefined, elements), evidence: evidence.map(say) },
    shows: elements[0].ref,
  };
}

async function leadsFor(situation: Situation, trial: TestTrial): Promise<Lead[]> {
  const { test, key } = situation;
  const found = await findProposals(situation);
  const names = found.map(({ proposal }) => lastingName(proposal.elements));
  const edits = await Promise.all(found.map(({ proposal }) => editOfElement(situation, proposal.elements[0])));
  const leads = found.map(({ proposal, write }, at) => {
    const twinsBefore = names.slice(0, at).filter((name) => name === names[at]).length;
    const id = hash(JSON.stringify([key.selector, test.typed.hideInPage(names[at] ?? ''), twinsBefore]));
    const isHeld = isNewlyDestructive(situation, proposal) && !trial.allowed.includes(id);
    return { id, element: nameElements(proposal.elements), isHeld, proposal, write, appEdit: edits[at] };
  });
  return leads.sort((a, b) => Number(!a.appEdit) - Number(!b.appEdit));
}

/** An element as it is in every run: with no generated name, and no number. */
export const lastingName = ([first]: SeenElement[]): string =>
  first ? [first.tag, titleOf(first), ...markupWords(first)].join(' ').replace(/\d+/g, '') : '';
