import { shownAround } from '../driver/questions.js';
import type { Applied, Detection, Detector, Remedy, Situation } from '../engine/detector.js';
import { frameOf, leadsToAction } from '../engine/detector.js';
import { pageProblem } from '../engine/page-problem.js';
import { until } from '../engine/pause.js';
import { matchOnPage } from '../locate/match-on-page.js';
import { type Relocation, relocate } from '../locate/relocate.js';
import { type Candidate, isTie, obstructedAmong } from '../match/candidate.js';
import { describeMarkup, type SeenElement, titleOf } from '../match/element-record.js';
import { isInScope } from '../match/question.js';
import { quoted } from '../portable/text.js';
import { stepFor } from './step-for.js';

export const REVEAL_MS = 600; // A menu's opening animation, or the usual delay before a hover counts.
const MENU_NEIGHBOURS = 0.5; // A new menu with fewer of the lost control's neighbours is about something else.

/** A control that shows only under the pointer, or has moved into a menu that is built when it opens. */
export const tuckedAway: Detector = {
  class: 'viewport',
  async detect(situation): Promise<Detection | undefined> {
    const { step, selector, look, driver, record } = situation;
    if (!selector || !leadsToAction(step) || !step.purpose.visible || look.visible || look.count > 1) return undefined;
    if (record?.targets[0].visible === false || (await pageProblem(driver, record))?.fatal) return undefined;
    const relocation = await relocate(situation).catch(() => undefined);
    if (
      relocation?.barred ||
      (look.count === 0 && (!relocation || relocation.chosen || isThere(situation, relocation.candidates)))
    )
      return undefined;
    const [hover, open] = [await hovering(situation, relocation), relocation && opening(situation, relocation)];
    const remedies = [hover, open].filter((remedy) => remedy !== undefined);
    const code = driver.dialect.toCode(selector);
    if (situation.test.trial) {
      const isAppsJob = remedies.length > 0 && (await situation.test.baseline.firstDeparture())?.mayPass;
      const problem = `${code} may show only on hover, or in a menu.`;
      return remedies.length > 0 && !isAppsJob ? { problem, remedies } : undefined;
    }
    // Rule "app's job": users would see the change, so a run only names it, and only where the page gives a sign of it.
    const isHidden = look.count > 0 || obstructedAmong(relocation?.candidates ?? []) !== undefined;
    const remedy = open ?? (isHidden ? hover : undefined);
    if (!remedy) return undefined;
    const problem = open
      ? `${code} may show only in the new menu ${open.menu}.`
      : `${code} is hidden. That may be a fault, or it may show only on hover.`;
    return { problem, remedies: [], withheld: { remedy: remedy.name, why: { key: 'needs-a-step' } } };
  },
};

/** Points at what holds the hidden element; or, if there is none, at the one thing that the locator's scope finds. */
async function hovering(situation: Situation, relocation: Relocation | undefined): Promise<Remedy | undefined> {
  const { driver, look } = situation;
  const { candidates = [], question } = relocation ?? {};
  const obstructed = obstructedAmong(candidates);
  const hidden = obstructed?.visible === false ? obstructed.ref : look.ref;
  const [scope, another] = question?.scope?.refs ?? [];
  const inside = hidden ?? (another === undefined ? scope : undefined);
  const holder = inside === undefined ? undefined : await shownAround(driver, frameOf(situation), inside);
  if (!holder) return undefined;
  const apply = async (): Promise<Applied> => {
    const step = await stepFor(situation, 'hover', holder.ref);
    const hover = driver.act(frameOf(situation), holder.ref, { type: 'hover' });
    // What cannot be pointed at says nothing about the element.
    const isHovered = await hover.then(() => true).catch(() => false);
    return isHovered && (await until(REVEAL_MS, () => hasAppeared(situation)))
      ? { ...step, worked: true, did: `Hovered over ${describeMarkup(holder)}, which brought the element out.` }
      : { worked: false, why: { key: 'not-revealed' }, moot: true };
  };
  return { name: 'hover', plan: 'hover over what holds it', tentative: true, apply };
}

/** Rule "no decisions": only a menu that has come where the control was is opened, and only if there is just one. */
function opening(
  situation: Situation,
  { candidates: decided, question }: Relocation,
): (Remedy & { menu: string }) | undefined {
  const { driver, record, look } = situation;
  if (!record || look.count > 0 || obstructedAmong(decided) || isTie(decided)) return undefined;
  const [target] = record.targets;
  const { alignment, candidates } = question;
  const isNew = (menu: SeenElement): boolean =>
    alignment?.isNewBeside(target, menu) === true &&
    (alignment.neighbours(target, menu) ?? 0) >= MENU_NEIGHBOURS &&
    !record.rivals.some((rival) => 'aria-haspopup' in rival.attrs && titleOf(rival) === titleOf(menu));
  const [menu, another] = candidates.filter((next) => opensMenu(next) && isInScope(next, question) && isNew(next));
  if (!menu || another || target.kind !== 'control') return undefined;
  const apply = async (): Promise<Applied> => {
    const step = await stepFor(situation, 'click', menu.ref);
    await driver.act(frameOf(situation), menu.ref, { type: 'click' });
    if (await until(REVEAL_MS, () => hasAppeared(situation)))
      return { ...step, worked: true, did: `Opened the new menu ${quoted(titleOf(menu))}, which holds the element.` };
    await driver.keyboard?.pressEscape();
    return { worked: false, why: { key: 'not-revealed' }, moot: true };
  };
  return {
    name: 'open-menu',
    plan: 'open the new menu beside it',
    tentative: true,
    apply,
    menu: quoted(titleOf(menu)),
  };
}

const opensMenu = ({ attrs, visible, enabled, used, behindDialog }: SeenElement): boolean =>
  /^(true|menu)$/.test(attrs['aria-haspopup'] ?? '') &&
  attrs['aria-expanded'] !== 'true' &&
  visible &&
  enabled &&
  !used &&
  !behindDialog;

async function hasAppeared(situation: Situation): Promise<boolean> {
  const { step, driver, selector, record } = situation;
  if (step.isDone()) return true;
  const look = await driver.look(selector);
  if (look?.count) return look.visible;
  return isThere(situation, (await matchOnPage(situation, selector, record))?.candidates ?? []);
}

/** `repair` goes on to try a proposal, if it is the same words in a new place. */
const isThere = ({ test }: Situation, [best]: Candidate[]): boolean =>
  best?.answer === 'heal' || (test.trial !== undefined && best?.answer === 'propose' && best.hasSameName);
