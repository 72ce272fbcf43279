import type { ActionTarget, Outline, Shown } from '../driver/outline.js';
import { pageShape } from '../portable/address.js';
import { LIMITS } from '../portable/limits.js';
import { NOTICES, takeChanges } from './changes.js';
import { findAll, isRendered, rootsIn } from './elements.js';
import { expectEntry, takeGoneEntries } from './entries.js';
import { isWaitingText } from './indicators.js';
import { FIRST_REF, refOf } from './markup.js';

const DIALOGS = 'dialog[open],[role=dialog],[role=alertdialog],[aria-modal=true]';
const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading]';
const MOST_SHOWN = 30; // Of each kind. A page with more headings is a list.
const SMALLEST_SIDE = 2; // Pixels. A text for screen readers is clipped to less.
const ERROR_TONE = /error|danger|fail|invalid|warning/i;

/** The lines of the last outline, by their words. */
let last: { text: string; words: string; lines: Map<string, string> } | undefined;
/** The text at the first outline under the present address. */
let first = { address: '', text: '' };
let standing = new WeakSet<Element>();
/** The controls of the latest action and the one before, by the refs of their elements. */
let controls: [number, Element][] = [];

/** `element` is about to be acted on. A whole outline also reads shadow roots, which takes a walk over the page. */
export function outline([element]: Element[], { isWhole = false } = {}): Outline {
  const roots = isWhole ? rootsIn(document) : [document];
  const isRead = document.getElementsByTagName('*').length <= LIMITS.outlinedElements;
  const dialogs = shownAmong(DIALOGS);
  const text = isRead && document.body ? withButtonsApart(shownText(document.body), dialogs) : '';
  const address = pageShape(location.href);
  if (first.address !== address) first = { address, text };
  const { mutation, passing } = takeChanges();
  const innerTexts = roots.slice(1).flatMap((root) => Array.from(root.children).filter(isRendered).map(shownText));
  return {
    ...{ document: FIRST_REF, isTop: window === top, address },
    ...dialogsAndNotices(dialogs),
    headings: shownAmong(HEADINGS).map(oneLine).filter(isSaid),
    passing: passing.filter(isSaid),
    ...changeTo(text),
    // Changes in a shadow root are not followed, so any may have happened.
    mutation: mutation ?? (roots.length > 1 ? 'other' : undefined),
    ...takeGoneEntries(),
    switches: Object.fromEntries(controls.flatMap(([ref, it]) => (it.isConnected ? [[ref, isOn(it)]] : []))),
    target: element && targetOf(element),
    lines: isWhole && isRead ? linesOf([text, ...innerTexts].join('\n')) : undefined,
  };
}

// biome-ignore lint/performance/useDomNodeTextContent: Only the text that shows counts.
const shownText = (element: Element): string => (element as HTMLElement).innerText ?? '';

const oneLine = (element: Element): string => shownText(element).replace(/\s+/g, ' ').trim();

const linesOf = (text: string): string[] =>
  text.split(/[\n\t]+/).flatMap((line) => line.trim().slice(0, LIMITS.textLength) || []);

/** Whether a dialog's buttons read as one line or as several depends on their style, which a release may change. */
function withButtonsApart(text: string, dialogs: Element[]): string {
  const rows = new Set(dialogs.flatMap((dialog) => [...dialog.querySelectorAll(':has(> button + button)')]));
  const partOf = (node: Node): string =>
    node instanceof Text ? node.data : node instanceof Element && isRendered(node) ? shownText(node) : '';
  return [...rows].filter(isRendered).reduce((all, row) => {
    const joined = shownText(row);
    return joined ? all.replace(joined, () => Array.from(row.childNodes, partOf).join('\n')) : all;
  }, text);
}

const isSaid = (text: string): boolean =>
  text.length <= LIMITS.textLength && /\p{L}/u.test(text) && !isWaitingText(text);

function shownAmong(selector: string): Element[] {
  const shown: Element[] = [];
  for (const element of findAll(selector, [document])) {
    const { width, height, right, left } = element.getBoundingClientRect();
    // A closed drawer is often only slid out of sight.
    const isInSight = width >= SMALLEST_SIDE && height >= SMALLEST_SIDE && right > 0 && left < innerWidth;
    if (isInSight && isRendered(element) && shown.push(element) === MOST_SHOWN) break;
  }
  return shown;
}

function titleOf(dialog: Element): string {
  const [labelId = ''] = dialog.getAttribute('aria-labelledby')?.split(' ') ?? [];
  const label = document.getElementById(labelId);
  // A picker's popover is labelled by its button, which shows the chosen value.
  const title = label && !label.closest('[aria-haspopup]') ? label : dialog.querySelector(HEADINGS);
  return (title && oneLine(title)) || (linesOf(shownText(dialog)).find((line) => /\p{L}/u.test(line)) ?? '');
}

function dialogsAndNotices(dialogs: Element[]): Pick<Outline, 'dialogs' | 'notices'> {
  const before = standing;
  standing = new WeakSet();
  const describe = (element: Element, text: string): Shown[] => {
    if (!isSaid(text)) return [];
    standing.add(element);
    return [{ text, isError: ERROR_TONE.test(element.getAttribute('class') ?? ''), isStanding: before.has(element) }];
  };
  const innermost = shownAmong(NOTICES).filter((one, _, all) => !all.some((it) => it !== one && one.contains(it)));
  return {
    dialogs: dialogs.flatMap((dialog) => describe(dialog, titleOf(dialog))),
    notices: innermost.flatMap((notice) => describe(notice, oneLine(notice))),
  };
}

function changeTo(text: string): Pick<Outline, 'textChange' | 'came' | 'went'> {
  const before = last;
  if (before?.text === text) return { came: [], went: [] };
  const withoutNumbers = (some: string): string => some.replace(/\d+/g, '0');
  const now = {
    text,
    words: withoutNumbers(text),
    lines: new Map(linesOf(text).map((it) => [withoutNumbers(it), it])),
  };
  last = now;
  if (!before) return { came: [], went: [] };
  const onlyIn = (one: Map<string, string>, other: Map<string, string>): string[] =>
    [...one].flatMap(([words, line]) => (other.has(words) ? [] : line)).slice(0, LIMITS.changedLines);
  return {
    textChange: now.words === before.words ? 'numbers' : 'words',
    came: onlyIn(now.lines, before.lines),
    went: onlyIn(before.lines, now.lines),
  };
}

function targetOf(element: Element): ActionTarget {
  expectEntry(element);
  const control = element.closest('label')?.control ?? element.closest('[aria-checked],[aria-pressed]') ?? element;
  const isField = control.matches('input,textarea,select');
  const caption = isField ? (control as HTMLInputElement).labels?.[0] : element;
  const [shown = ''] = caption ? linesOf(shownText(caption)) : [];
  const ref = refOf(element);
  controls = [...controls.filter(([other]) => other !== ref).slice(-1), [ref, control]];
  return {
    ref,
    words: shown || (element.getAttribute('aria-label') ?? element.getAttribute('title') ?? ''),
    field: (isField && (control.getAttribute('name') || control.id)) || '',
    isOn: isOn(control),
    isRevealed: first.text !== '' && !first.text.includes(shown),
  };
}

function isOn(control: Element): boolean | undefined {
  if (control.matches('input:is([type=checkbox],[type=radio])')) return control.matches(':checked');
  const state = control.getAttribute('aria-checked') ?? control.getAttribute('aria-pressed');
  return state === null ? undefined : state === 'true';
}
