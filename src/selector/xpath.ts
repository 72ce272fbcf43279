import { callOf, type Token, type Unit } from './locator.js';

const STRING = `"[^"]*"|'[^']*'`;
const TEXT = String.raw`text\(\)|\.|normalize-space\((?:\.|text\(\))?\)`;
const ASIDE = /^\.\.|(sibling|parent|ancestor|following|preceding)[\w-]*::/;
const TEST = new RegExp(
  String.raw`(?<=[[\s])(?:(contains|starts-with)\(\s*(@[\w:-]+|${TEXT})\s*,\s*(${STRING})\s*\)|(@[\w:-]+|${TEXT})\s*=\s*(${STRING}))|(?<=\[)(?:\d+|last\(\))(?=\])|(?<=\[|\sand\s)@[\w:-]+(?=\s*(?:\]|and\s))`,
  'gs',
);

/** The steps of an XPath. One that is not a plain path is one opaque unit. */
export function xpathUnits(xpath: string): Unit[] {
  const units: Unit[] = [];
  for (let rest = xpath; rest; ) {
    const [head, lead = '', name = ''] =
      /^(\.?\/{1,2}|)(\.\.|(?:[\w-]+::)?(?:[\w-]+(?:\.[\w-]+)*|\*))/.exec(rest) ?? [];
    if (!head || (!lead && units.length > 0)) break;
    let end = head.length;
    while (rest[end] === '[') end = closingOf(rest, end);
    const tag: Token = /^[\w-][\w.-]*$/.test(name) ? { type: 'tag', value: name, source: name } : unread(name);
    const tokens = [tag, ...predicateTokens(rest.slice(head.length, end))];
    const deeper = rest.slice(lead.length, end).replace(/normalize-space\(text\(\)\)|text\(\)/, 'normalize-space()');
    units.push({ syntax: 'xpath', startsCall: units.length === 0, lead, tokens, isAside: ASIDE.test(name), deeper });
    rest = rest.slice(end);
    if (!rest) return units;
  }
  const [, matches = xpath, place] = /^(\(.*\))(\[(?:\d+|last\(\))\])$/s.exec(xpath) ?? [];
  const { tokens, ...whole } = callOf('opaque', { type: 'other', source: matches });
  const position: Token[] = place ? [{ type: 'position', fromEnd: place.includes('last'), source: place }] : [];
  return [{ ...whole, tokens: [...tokens, ...position], isAside: ASIDE.test(xpath) }];
}

function unread(source: string): Token {
  return { type: source.includes('not(') ? 'state' : /^(([[\]\s]|and)*|\*)$/.test(source) ? 'glue' : 'other', source };
}

function predicateTokens(predicates: string): Token[] {
  // Under `not`, `or` or a nested path, a test says nothing certain about the element itself.
  const bare = predicates.replace(new RegExp(STRING, 'gs'), '');
  if (/not\(| or |\/|\[[^\]]*\[/.test(bare)) return [unread(predicates)];
  const tokens: Token[] = [];
  let done = 0;
  for (const found of predicates.matchAll(TEST)) {
    tokens.push(unread(predicates.slice(done, found.index)), toToken(found));
    done = found.index + found[0].length;
  }
  return [...tokens, unread(predicates.slice(done))];
}

function toToken([source, call, ...groups]: RegExpExecArray): Token {
  const [subject, quoted] = groups.filter((group) => group !== undefined);
  if (subject === undefined && source.startsWith('@'))
    return { type: 'attribute', name: source.slice(1), operator: '', value: '', source, write: (name) => `@${name}` };
  if (subject === undefined || quoted === undefined) return { type: 'position', fromEnd: source === 'last()', source };
  const value = quoted.slice(1, -1);
  const write = (newValue: string): string => {
    const quote = newValue.includes(quoted.charAt(0)) ? (quoted[0] === '"' ? "'" : '"') : quoted[0];
    return source.replace(quoted, () => `${quote}${newValue}${quote}`);
  };
  if (!subject.startsWith('@'))
    return { type: 'text', text: { value, match: call ? 'loose' : 'exact' }, source, write };
  return {
    type: 'attribute',
    name: subject.slice(1),
    operator: call === 'contains' ? '*=' : call ? '^=' : '=',
    value,
    source,
    write: (name, newValue) => write(newValue).replace(subject, () => `@${name}`),
  };
}

/** The index after the bracket that closes the one at `open`. */
function closingOf(text: string, open: number): number {
  let depth = 0;
  for (const { 0: found, index } of text.slice(open).matchAll(new RegExp(`${STRING}|[()[\\]]`, 'gs'))) {
    if (found === '(' || found === '[') depth++;
    else if ((found === ')' || found === ']') && --depth === 0) return open + index + 1;
  }
  return text.length;
}

/** XPath has no escapes, so it cannot quote a text that has both quotes. */
export function xpathString(text: string): string | undefined {
  const quote = ['"', "'"].find((mark) => !text.includes(mark));
  return quote && `${quote}${text}${quote}`;
}
