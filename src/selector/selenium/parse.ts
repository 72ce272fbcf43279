import { cssUnits } from '../css.js';
import { callOf, ENTER_FRAME, nthMatch, PARSED_KEPT, type Unit, VISIBLE } from '../locator.js';
import { unreadIn } from '../unread.js';
import { xpathUnits } from '../xpath.js';
import { argumentFor } from './by.js';
import { type ByPart, joinParts, splitParts } from './parts.js';

const ROLES = new Map(Object.entries({ a: 'link', button: 'button', label: 'label' } as const));

const parsed = new Map<string, Unit[]>();

/** All up to the last element that the test holds is one unit, since none of it can be stale. */
export function parseSelector(selector: string): Unit[] {
  if (parsed.size >= PARSED_KEPT) parsed.clear();
  const units = parsed.get(selector) ?? read(splitParts(selector));
  parsed.set(selector, units);
  return units;
}

function read(parts: ByPart[]): Unit[] {
  const end = parts.findLastIndex(({ how }) => how === 'held') + 1;
  const own = parts
    .slice(end)
    .flatMap(readPart)
    .map((unit) => ({ ...unit, unread: unreadIn(unit), impliedRole: roleOf(unit) }));
  if (end === 0) return own;
  const held: Unit = {
    ...callOf('opaque', { type: 'glue', source: '' }),
    prefix: joinParts(parts.slice(0, end)),
    isHeld: true,
  };
  // An XPath that starts with a slash searches the whole page, whichever element it is given to.
  const isAnywhere = parts[end]?.how === 'xpath' && /^[\s(]*\//.test(parts[end].body);
  return [held, ...own.map((unit, index) => (index === 0 && isAnywhere ? { ...unit, isAside: true } : unit))];
}

function readPart(part: ByPart): Unit[] {
  const { how, body } = part;
  const prefixed = (units: Unit[]): Unit[] =>
    units.map((unit) => (unit.startsCall ? { ...unit, prefix: `by.${how}=` } : unit));
  switch (how) {
    case 'css':
      return cssUnits(body, () => undefined);
    case 'id':
    case 'name':
      return prefixed(cssUnits(body, () => undefined));
    case 'xpath':
      return prefixed(xpathUnits(body));
    case 'linkText':
    case 'partialLinkText': {
      const text = { value: argumentFor(how, part) ?? body, match: how === 'linkText' ? 'exact' : 'loose' } as const;
      return prefixed([callOf('opaque', { type: 'text', text, source: body, write: JSON.stringify })]);
    }
    case 'item':
      return [nthMatch(Number(body))];
    case 'visible':
      return [callOf('filter', VISIBLE)];
    case 'frame':
      return [ENTER_FRAME];
    default:
      return [callOf('opaque', { type: 'other', source: joinParts([part]) })];
  }
}

function roleOf({ prefix, tokens: [first] }: Unit): Unit['impliedRole'] {
  if (/linkText/i.test(prefix ?? '')) return 'link';
  return first?.type === 'tag' ? ROLES.get(first.value) : undefined;
}
