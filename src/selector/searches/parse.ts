import { callOf, ENTER_FRAME, nthMatch, PARSED_KEPT, type Unit, VISIBLE } from '../locator.js';
import { unreadIn } from '../unread.js';
import type { SearchPart, SearchSyntax } from './syntax.js';

const ROLES = new Map(Object.entries({ a: 'link', button: 'button', label: 'label' } as const));

/** Gives the units of one search, without their prefix. */
export type SearchReader<Way extends string> = (how: Way, body: string) => Unit[];

/** All up to the last element that the test holds is one unit, since none of it can be stale. */
export function parserOf<Way extends string>(
  syntax: SearchSyntax<Way>,
  readSearch: SearchReader<Way>,
): (selector: string) => Unit[] {
  const parsed = new Map<string, Unit[]>();

  function read(parts: SearchPart<Way>[]): Unit[] {
    const [prefix, rest] = syntax.splitAtHeld(parts);
    const own = rest
      .flatMap(readPart)
      .map((unit) => ({ ...unit, unread: unreadIn(unit), impliedRole: unit.impliedRole ?? roleOf(unit) }));
    if (!prefix) return own;
    const held: Unit = {
      ...callOf('opaque', { type: 'glue', source: '' }),
      prefix,
      isHeld: true,
    };
    // An XPath that starts with a slash searches the whole page, whichever element it is given to.
    const isAnywhere = rest[0]?.how === 'xpath' && /^[\s(]*\//.test(rest[0].body);
    return [held, ...own.map((unit, index) => (index === 0 && isAnywhere ? { ...unit, isAside: true } : unit))];
  }

  function readPart(part: SearchPart<Way>): Unit[] {
    const { how, body } = part;
    if (syntax.isWay(how)) {
      const prefix = syntax.join([{ how, body: '' }]);
      return readSearch(how, body).map((unit) => (unit.startsCall && how !== 'css' ? { ...unit, prefix } : unit));
    }
    if (how === 'item') return [nthMatch(Number(body))];
    if (how === 'visible') return [callOf('filter', VISIBLE)];
    return [how === 'frame' ? ENTER_FRAME : callOf('opaque', { type: 'other', source: syntax.join([part]) })];
  }

  return (selector) => {
    if (parsed.size >= PARSED_KEPT) parsed.clear();
    const units = parsed.get(selector) ?? read(syntax.split(selector));
    parsed.set(selector, units);
    return units;
  };
}

const roleOf = ({ tokens: [first] }: Unit): Unit['impliedRole'] =>
  first?.type === 'tag' ? ROLES.get(first.value) : undefined;
