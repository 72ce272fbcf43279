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
  kinship: number;
}

/** The tabs, disclosures, menus and links of a page that lead on, the likeliest first. `sought` are the words of the goal. */
export function waysAmong(elements: SeenElement[], sought: string): Way[] {
  const goal = gistOfText(wordsOfName(sought).join(' '));
  return elements
    .flatMap((element): Way[] => {
      const kind = kindOf(element);
      if (!kind || element.host > 0 || element.kind !== 'control' || !isUsable(element) || mayAct(element)) return [];
      return [{ element, kind, kinship: overlap(goal, gistOfText(titleOf(element))) }];
    })
    .sort((a, b) => b.kinship - a.kinship || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

function kindOf(element: SeenElement): Way['kind'] | undefined {
  const { role, tag, attrs, context, lineage, submits } = element;
  if (attrs['aria-selected'] === 'true' || /^(?!false$)./.test(attrs['aria-current'] ?? '')) return undefined;
  if (role === 'tab') return 'tab';
  if (opensMenu(element)) return 'menu';
  if (tag === 'summary') return lineage[0] && 'open' in lineage[0].attrs ? undefined : 'disclosure';
  if (attrs['aria-expanded'] === 'false' && role !== 'combobox' && !attrs['aria-haspopup']) return 'disclosure';
  if (role === 'link') return leadsOn(element) ? 'link' : undefined;
  return context.landmark === 'nav' && !submits && !('aria-expanded' in attrs) ? 'tab' : undefined;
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
