import { shownAround } from '../driver/questions.js';
import type { Applied, Detection, Detector, Remedy, Situation } from '../engine/detector.js';
import { frameOf, leadsToAction, nameOfTarget } from '../engine/detector.js';
import { pageProblem } from '../engine/page-problem.js';
import { until } from '../engine/pause.js';
import { type Relocation, relocate } from '../locate/relocate.js';
import { isTie, obstructedAmong } from '../match/candidate.js';
import { isUsable, opensMenu, type SeenElement, titleOf } from '../match/element-record.js';
import { withHook } from '../match/name-element.js';
import { isInScope } from '../match/question.js';
import { quoted, sentence } from '../portable/text.js';
import { hasAppeared, isThere, REVEAL_MS } from './has-appeared.js';
import { stepFor } from './step-for.js';

const MENU_NEIGHBOURS = 0.5; // A new menu with fewer of the lost control's neighbours is about something else.

/** A control that shows only under the pointer, or has moved into a menu that is built when it opens. */
export const hoverOrMenu: Detector = {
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
    const hover = await hovering(situation, relocation);
    if (situation.test.trial) {
      const isAppsJob = hover && (await situation.test.baseline.firstDeparture())?.mayPass;
      return hover && !isAppsJob
        ? { problem: sentence(`${await nameOfTarget(situation)} may show only on hover`), remedies: [hover] }
        : undefined;
    }
    // Rule "app's job": users would see the change, so a run only names it, and only where the page gives a sign of it.
    const menu = relocation && newMenuBeside(situation, relocation);
    const isHidden = look.count > 0 || obstructedAmong(relocation?.candidates ?? []) !== undefined;
    if (!menu && !(isHidden && hover)) return undefined;
    const name = await nameOfTarget(situation);
    const problem = sentence(
      menu
        ? `${name} may have moved into the new menu ${quoted(titleOf(menu))}`
        : `${name} is hidden, and may show only on hover`,
    );
    const advice = 'If that is meant, "playwright-heal repair" looks for the step that brings it out.';
    return {
      problem,
      advice,
      remedies: [],
      withheld: { remedy: menu ? 'open-menu' : 'hover', why: { key: 'needs-a-step' } },
    };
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
      ? {
          ...step,
          worked: true,
          did: `Hovered over ${withHook('its container', holder)}, which brought the element out.`,
        }
      : { worked: false, why: { key: 'not-revealed' }, moot: true };
  };
  return { name: 'hover', plan: 'hover over what holds it', tentative: true, isTry: true, apply };
}

/** The one menu that has come where the control was. */
function newMenuBeside(
  { record, look }: Situation,
  { candidates: decided, question }: Relocation,
): SeenElement | undefined {
  if (!record || look.count > 0 || obstructedAmong(decided) || isTie(decided)) return undefined;
  const [target] = record.targets;
  const { alignment, candidates } = question;
  const isNew = (menu: SeenElement): boolean =>
    alignment?.isNewBeside(target, menu) === true &&
    (alignment.neighbours(target, menu) ?? 0) >= MENU_NEIGHBOURS &&
    !record.rivals.some((rival) => 'aria-haspopup' in rival.attrs && titleOf(rival) === titleOf(menu));
  const [menu, another] = candidates.filter(
    (next) => opensMenu(next) && isUsable(next) && !next.used && isInScope(next, question) && isNew(next),
  );
  return another || target.kind !== 'control' ? undefined : menu;
}
