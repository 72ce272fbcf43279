import {
  type ElementRecord,
  isInside,
  isRow,
  isUsable,
  type SeenElement,
  testIdOf,
  titleOf,
} from './element-record.js';
import { gistOfText } from './text/compare-texts.js';
import { actionsOf, isNegative } from './text/meaning.js';
import { overlap, sameText, wordsOf, wordsOfName } from './text/words.js';
import { wasThere } from './was-there.js';

/** A page around one action, which has not had its recorded effect. */
export interface Unfinished {
  /** The element that was acted on, and the page right before. */
  acted: SeenElement;
  before: SeenElement[];
  now: SeenElement[];
  record: ElementRecord | undefined;
  /** The recorded effect in words: its requests, addresses, dialogs and notices. */
  goal: string;
}

/**
 * The controls that may stand between an action and its effect, likeliest first: those in a dialog or a menu that it has
 * opened, new ones in its own dialog or row that go on or open something, and the one that turns a page which it has brought up.
 */
export function nextControls({ acted, before, now, record, goal }: Unfinished): SeenElement[] {
  const shown = before.filter(({ visible }) => visible);
  const refs = new Set(shown.map(({ ref }) => ref));
  const own = gistOfText(titleOf(acted));
  const wanted = gistOfText(wordsOfName(goal).join(' '));
  const wordsIn = (control: SeenElement): string[] => gistOfText(captionOf(control));
  // A page may draw its controls anew, and they then have other refs.
  const hasCome = (control: SeenElement): boolean =>
    !refs.has(control.ref) &&
    !shown.some(
      (old) =>
        old.ref !== acted.ref &&
        old.kind === 'control' &&
        sameText(titleOf(old), titleOf(control)) &&
        Boolean(layerOf(old)) === Boolean(layerOf(control)),
    );
  const isBeside = (control: SeenElement): boolean =>
    [layerOf(acted), acted.lineage.find(isRow)?.ref].some((ref) => ref !== undefined && isInside(control, ref)) ||
    isInRowOf(acted, control);
  const turnsPage = (control: SeenElement): boolean => proceeds(control) || overlap(own, wordsIn(control)) > 0.5;
  // The words of a row's text are data, and a control may share them by chance.
  const goesOn = (control: SeenElement): boolean =>
    proceeds(control) || opens(control) || (acted.kind === 'control' && likelihood(control) > 0);
  const mayBeNext = (control: SeenElement): boolean =>
    (hasCome(control) && (layerOf(control) !== undefined || turnsPage(control))) ||
    (record !== undefined && isBeside(control) && !wasThere(record, control) && goesOn(control));
  const hasNewHeading = now.some(
    (it) => it.role === 'heading' && it.visible && !shown.some((old) => old.role === 'heading' && old.text === it.text),
  );
  // A wizard may keep one button for all its pages.
  const isNext = (control: SeenElement): boolean =>
    control.ref === acted.ref
      ? hasNewHeading && proceeds(control) && sameText(titleOf(acted), titleOf(control))
      : mayBeNext(control);
  const likelihood = (control: SeenElement): number =>
    overlap(own, wordsIn(control)) +
    overlap(wanted, wordsIn(control)) +
    Number(proceeds(control) || opens(control)) / 2;
  // Nothing tells what a control with no name would do.
  const isOffered = (element: SeenElement): boolean =>
    captionOf(element) !== '' &&
    element.kind === 'control' &&
    element.host === 0 &&
    isUsable(element) &&
    !element.leavesSite &&
    !leaves(element);
  return now.filter((control) => isOffered(control) && isNext(control)).sort((a, b) => likelihood(b) - likelihood(a));
}

export const proceeds = (control: SeenElement): boolean =>
  actionsOf(wordsOf(titleOf(control))).includes('proceed') || wordsOf(titleOf(control)).includes('skip');

/** An icon may have no words but those of its test id. */
export const captionOf = (control: SeenElement): string => titleOf(control) || wordsOfName(testIdOf(control)).join(' ');

const opens = (control: SeenElement): boolean =>
  gistOfText(captionOf(control)).some((word) => word === 'open' || word === 'view');

/** It turns the action down, or is what a page offers when the action has failed. */
function leaves(control: SeenElement): boolean {
  const caption = captionOf(control);
  const actions = actionsOf(wordsOf(caption));
  const isRefusal = (actions.includes('leave') && !proceeds(control)) || /^[×✕x]$/i.test(caption);
  return isRefusal || isNegative(caption) || actions.includes('fallback');
}

const layerOf = ({ lineage }: SeenElement): number | undefined =>
  lineage.findLast(({ role, tag }) => tag === 'dialog' || /^((alert)?dialog|menu|listbox)$/.test(role))?.ref;

/** For rows that are plain blocks. A control's row holds the words that were clicked. */
const isInRowOf = (acted: SeenElement, { context: { item } }: SeenElement): boolean =>
  item?.row === true && item.keys.some((key) => sameText(key, acted.text) || acted.context.item?.keys[0] === key);
