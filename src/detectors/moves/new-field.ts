import type { FormField } from '../../driver/capabilities.js';
import type { Applied, Situation } from '../../engine/detector.js';
import { until } from '../../engine/pause.js';
import type { NewStep } from '../../events/finding.js';
import { matchOnPage, type PageMatch } from '../../locate/match-on-page.js';
import type { SeenElement } from '../../match/element-record.js';
import { nameElement } from '../../match/name-element.js';
import { phrasesToType } from '../../match/text/phrases-to-type.js';
import { wasThere } from '../../match/was-there.js';
import { quoted } from '../../portable/text.js';
import { REVEAL_MS } from '../has-appeared.js';
import { madeUpEntry } from '../made-up-entry.js';
import { selectorOfNewStep } from '../step-for.js';
import { MissingEffect } from './missing-effect.js';
import { ACT_AGAIN_MS, idOfMove, isPassedOver, type Move, showsFault } from './move.js';

type Entry = { ref: number; step: NewStep };

/** A form has a new field, without which its button stays off, or the latest action does not send it. */
export const newField: Move = async (situation, trial) => {
  const { step, selector, driver, test } = situation;
  const form = driver.requests && (await driver.forms?.blocked(selector));
  const earlier = form?.by === 'rejected' ? trial.tries.latestAction : undefined;
  const missing = earlier && (await MissingEffect.of(situation));
  if (!form || !(missing || (form.by === 'disabled' && step.mode === 'act'))) return undefined;
  const sender = earlier ? { ...situation, ...earlier.context, selector: earlier.selector } : situation;
  const record = test.records.find(sender.key);
  const id = idOfMove(sender, 'new field');
  const match = record && !isPassedOver(trial, id) && (await matchOnPage(sender, sender.selector, record));
  if (!match) return undefined;

  const elementOf = ({ ref }: FormField): SeenElement | undefined =>
    match.question.candidates.find((it) => it.ref === ref);
  const isNew = (field: FormField): boolean => {
    const element = elementOf(field);
    return (
      element?.visible === true && field.empty && !record.required.includes(field.label) && !wasThere(record, element)
    );
  };
  const blocking = form.fields.filter(({ problem }) => problem);
  const fields = blocking.length > 0 ? blocking : form.fields.filter(isNew);
  // A form that was sent back shows its complaints, and those are no fault.
  if (fields.length === 0 || !fields.every(isNew) || (!missing && (await showsFault(situation)))) return undefined;
  const choices = await Promise.all(fields.map((field) => entriesFor(sender, match, field)));
  if (choices.some((entries) => entries.length === 0)) return undefined;

  const names = fields.map(({ label }) => quoted(label)).join(', ');
  const goesThrough = async (): Promise<boolean> => {
    if (!missing) return until(REVEAL_MS, async () => (await driver.forms?.blocked(selector))?.by !== 'disabled');
    await test.timeline.look({ isWhole: false });
    test.timeline.prolongAction();
    return (await sender.step.perform(sender.selector, ACT_AGAIN_MS)).ok && missing.follows();
  };
  const enter = async (): Promise<Applied> => {
    const tries = missing ? 1 : Math.max(...choices.map(({ length }) => length));
    for (let round = 0; round < tries; round++) {
      const entries = choices.map((own) => (own[round] ?? own.at(-1)) as Entry);
      for (const { ref, step: entry } of entries)
        await sender.driver.act(
          match.frame,
          ref,
          entry.gesture === 'fill' ? { type: 'fill', value: entry.text } : { type: 'choose-first' },
        );
      if (!(await goesThrough())) continue;
      return {
        ...{ worked: true, guess: id, did: `The form now needs ${names}.` },
        suggestion: { kind: 'steps', place: 'before', steps: entries.map((entry) => entry.step) },
        comparison: {
          found: fields
            .flatMap((field) => elementOf(field) ?? [])
            .map(nameElement)
            .join(', '),
          evidence: [],
        },
      };
    }
    return { worked: false, why: { key: missing ? 'still-invalid' : 'still-disabled' }, moot: true };
  };
  const apply = (): Promise<Applied> => trial.tries.explore(sender, missing ? [missing.effect] : [], enter);
  return {
    problem: `The form has the new field ${names}.`,
    earlier,
    remedies: [{ name: 'add-step', plan: 'fill it', tentative: true, apply }],
  };
};

/** What may be entered, in turn: what the field asks to have typed, and then made-up data. */
async function entriesFor(situation: Situation, match: PageMatch, field: FormField): Promise<Entry[]> {
  const { ref } = field;
  const madeUp = madeUpEntry(field);
  const selector = madeUp && (await selectorOfNewStep(situation, match, ref));
  if (!madeUp || !selector) return [];
  if (!('value' in madeUp)) return [{ ref, step: { gesture: 'choose-first', selector } }];
  const { candidates } = match.question;
  const phrases = field.problem
    ? []
    : phrasesToType(candidates.find((it) => it.ref === ref) as SeenElement, candidates);
  return [
    ...phrases.map((text): Entry => ({ ref, step: { gesture: 'fill', selector, text, isMadeUp: false } })),
    { ref, step: { gesture: 'fill', selector, text: madeUp.value, isMadeUp: true } },
  ];
}
