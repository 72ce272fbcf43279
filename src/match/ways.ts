import { isUsable, opensMenu, type SeenElement, titleOf } from './element-record.js';
import { gistOfText } from './text/compare-texts.js';
import { actionsOf, newlyCommits } from './text/meaning.js';
import { overlap, wordsOf, wordsOfName } from './text/words.js';

/** In the order in which they are tried: the earlier ones are easier to take back. */
const KINDS = ['tab', 'disclosure', 'menu', 'link'] as const;

/** A control that only shows another part of the app. */
export interface Way {
  element: SeenElement;
  kind: (typeof KINDS)[number];
  /** From 0 to 1: how far its words are those of what is looked for. */
  similarity: number;
}

/** What is looked for: the words that a way to it may have too, and the element as it was, if there is a record. */
export interface Sought {
  words: string;
  target: SeenElement | undefined;
}

/** The tabs, disclosures, menus and links of a page that lead on, the likeliest first. */
export function waysAmong(elements: SeenElement[], { words, target }: Sought): Way[] {
  const goal = gistOfText(wordsOfName(words).join(' '));
  const isInTable = ({ lineage }: SeenElement): boolean => lineage.some(({ role }) => role === 'row');
  // What stands in a table's row leads to that row's data.
  const isOffered = (element: SeenElement): boolean =>
    element.host === 0 &&
    element.kind === 'control' &&
    isUsable(element) &&
    (!isInTable(element) || (target !== undefined && isInTable(target))) &&
    // No way outside a dialog leads into it.
    (!target?.context.dialog || element.context.dialog !== '');
  const inSamePart = ({ element }: Way): number => Number(element.context.landmark === target?.context.landmark);
  const controls = elements.filter(isOffered);
  return controls
    .flatMap((element): Way[] => {
      const kind = kindOf(element) ?? (isPlainTab(element, controls) ? 'tab' : undefined);
      return kind && !mayAct(element)
        ? [{ element, kind, similarity: overlap(goal, gistOfText(titleOf(element))) }]
        : [];
    })
    .filter(({ element }) => !isCurrent(element))
    .sort(
      (a, b) =>
        b.similarity - a.similarity || inSamePart(b) - inSamePart(a) || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
    );
}

const isCurrent = ({ attrs }: SeenElement): boolean =>
  attrs['aria-selected'] === 'true' || /^(?!false$)./.test(attrs['aria-current'] ?? '');

/** One of several buttons that stand side by side in a navigation, with no role to say what they are. */
function isPlainTab(element: SeenElement, controls: SeenElement[]): boolean {
  const isPlain = ({ role, context, submits, attrs, lineage }: SeenElement): boolean =>
    role === 'button' &&
    context.landmark === 'nav' &&
    !submits &&
    !('aria-expanded' in attrs) &&
    lineage[0]?.ref === element.lineage[0]?.ref;
  return isPlain(element) && controls.some((other) => other !== element && isPlain(other));
}

function kindOf(element: SeenElement): Way['kind'] | undefined {
  const { role, tag, attrs, lineage } = element;
  if (role === 'tab') return 'tab';
  if (opensMenu(element)) return 'menu';
  if (tag === 'summary') return lineage[0] && 'open' in lineage[0].attrs ? undefined : 'disclosure';
  if (attrs['aria-expanded'] === 'false' && role !== 'combobox' && !attrs['aria-haspopup']) return 'disclosure';
  return role === 'link' && leadsOn(element) ? 'link' : undefined;
}

/** To another page or route of the app, in this tab. */
const leadsOn = ({ attrs, leavesSite }: SeenElement): boolean =>
  !leavesSite &&
  !('download' in attrs) &&
  attrs.target !== '_blank' &&
  /^(?!#(?![!/])|(?!https?:)[a-z]+:)./.test(attrs.href ?? '');

/** A link may sign out or delete with a plain GET, which nothing stops. A tab's words only name what it shows. */
function mayAct(element: SeenElement): boolean {
  if (element.role === 'tab') return false;
  const says = `${titleOf(element)} ${wordsOfName(element.attrs.href ?? '').join(' ')}`;
  return (
    newlyCommits('', titleOf(element)) ||
    actionsOf(wordsOf(says)).some((action) => /^(exit|destroy|archive)$/.test(action))
  );
}
