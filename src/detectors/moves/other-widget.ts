import type { Gesture } from '../../driver/driver.js';
import type { Applied } from '../../engine/detector.js';
import type { Step } from '../../engine/step.js';
import type { NewStep } from '../../events/finding.js';
import { matchOnPage } from '../../locate/match-on-page.js';
import { compare, problemOf } from '../../locate/offer.js';
import { isUsable, type SeenElement, titleOf } from '../../match/element-record.js';
import { nameElements } from '../../match/name-element.js';
import { sameText, wordsOfName } from '../../match/text/words.js';
import { selectorOfNewStep } from '../step-for.js';
import { optionAmong } from './listbox.js';
import { idOfMove, isPassedOver, type Move, showsFault } from './move.js';
import { standIn } from './stand-in.js';

/** By what a box says that it takes a date's year, month or day: its label, its name or its placeholder. */
const DATE_PARTS = [
  /^(year|yyyy|jahr|annee|ano|anno)$/,
  /^(month|mm|monat|mois|mes|mese)$/,
  /^(day|dd|tag|jour|dia|giorno)$/,
];

/** One gesture on a part of the new widget. */
interface Part {
  element: SeenElement;
  gesture: Gesture;
  toStep(selector: string): NewStep;
}

/** A field has become a group of controls under its label, or a checkbox a toggle button. */
export const otherWidget: Move = async (situation, trial) => {
  const { step, record, look, selector, failure, driver } = situation;
  const id = idOfMove(situation, 'widget');
  const isUnusable = look.count === 0 || failure.type === 'wrong-element';
  const isEntry = step.value !== undefined || step.option !== undefined || step.checked !== undefined;
  if (!record || !isEntry || !isUnusable || !situation.canRetarget || isPassedOver(trial, id)) return undefined;
  const match = await matchOnPage(situation, selector, record).catch(() => undefined);
  const label = record.targets[0].label || titleOf(record.targets[0]);
  const parts = match ? partsFor(step, label, match.question.candidates.filter(isUsable)) : [];
  if (!match || parts.length === 0 || (await showsFault(situation))) return undefined;
  const selectors = await Promise.all(parts.map(({ element }) => selectorOfNewStep(situation, match, element.ref)));
  if (!selectors.every((written) => written !== undefined)) return undefined;

  const found = nameElements(parts.map(({ element }) => element));
  const apply = async (): Promise<Applied> => {
    const hasFallback = match.candidates[0]?.answer === 'propose';
    trial.tell({
      locator: driver.dialect.toCode(selector),
      candidates: [{ id, element: found, isHeld: false }],
      tried: id,
      hasFallback,
    });
    const outcome = await standIn(situation, selectors[0] as string, async () => {
      for (const { element, gesture } of parts) await driver.act(match.frame, element.ref, gesture);
      return { ok: true, finish: () => undefined };
    });
    const steps = parts.map(({ toStep }, at) => toStep(selectors[at] as string));
    return {
      ...{ worked: true, guess: id, outcome, did: `The field has become another widget: ${found}.` },
      suggestion: { kind: 'steps', place: 'instead', steps },
      comparison: { ...compare(record, undefined), found },
    };
  };
  return {
    problem: problemOf(situation),
    remedies: [{ name: 'replace-step', plan: 'use the new widget', isTry: true, standsIn: true, apply }],
  };
};

function partsFor({ value = '', option, checked }: Step, label: string, page: SeenElement[]): Part[] {
  const click = (element: SeenElement | undefined, gesture: 'click' | 'choose'): Part[] =>
    element ? [{ element, gesture: { type: 'click' }, toStep: (selector) => ({ gesture, selector }) }] : [];
  if (checked !== undefined) {
    const [button, another] = page.filter(
      (it) => it.attrs['aria-pressed'] === String(!checked) && sameText(titleOf(it), label),
    );
    return click(another ? undefined : button, 'click');
  }
  const group = page.filter(({ context, lineage }) =>
    [context.heading, ...lineage.slice(0, 3).map(({ caption = '' }) => caption)].some((text) => sameText(text, label)),
  );
  if (option !== undefined)
    return click(
      optionAmong(
        group.filter(({ kind, host }) => host === 0 && /^(toggle|control)$/.test(kind)),
        option,
      ),
      'choose',
    );

  const [, ...pieces] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(value) ?? [];
  const parts = pieces.flatMap((piece, part): Part[] => {
    const takesIt = ({ kind, label: own, attrs }: SeenElement): boolean =>
      kind === 'field' &&
      wordsOfName(`${own} ${attrs.name} ${attrs.placeholder} ${attrs.autocomplete}`).some((word) =>
        DATE_PARTS[part]?.test(word),
      );
    const [element, another] = group.filter(takesIt);
    const toStep = (selector: string): NewStep => ({ gesture: 'fill-part', selector, part });
    return element && !another ? [{ element, gesture: { type: 'fill', value: piece }, toStep }] : [];
  });
  const isWhole = new Set(parts.map(({ element }) => element)).size === DATE_PARTS.length;
  return isWhole ? parts.sort((a, b) => page.indexOf(a.element) - page.indexOf(b.element)) : [];
}
