import { closingOf } from './css-units.js';
import type { Token, Unit } from './units.js';

const STRING = `"[^"]*"|'[^']*'`;
const TEXT = String.raw`text\(\)|\.|normalize-space\((?:\.|text\(\))?\)`;
const TEST = new RegExp(
  String.raw`(?<=[[\s])(?:(contains|starts-with)\(\s*(@[\w:-]+|${TEXT})\s*,\s*(${STRING})\s*\)|(@[\w:-]+|${TEXT})\s*=\s*(${STRING}))|(?<=\[)(?:\d+|last\(\))(?=\])`,
  'gs',
);

/** The steps of an XPath. One that is not a plain path gives none. */
export function xpathUnits(xpath: string): Unit[] {
  const units: Unit[] = [];
  for (let rest = xpath; rest; ) {
    const [head, lead = '', name = ''] = /^(\.?\/{1,2}|)(\.\.|(?:[\w-]+::)?(?:[\w-]+|\*))/.exec(rest) ?? [];
    if (!head || (!lead && units.length > 0)) return [];
    let end = head.length;
    while (rest[end] === '[') end = closingOf(rest, end);
    const tag: Token = /^[\w-]+$/.test(name)
      ? { type: 'tag', value: name, source: name }
      : { type: 'other', source: name };
    units.push({ lead, syntax: 'xpath', tokens: [tag, ...predicateTokens(rest.slice(head.length, end))] });
    rest = rest.slice(end);
  }
  return units;
}

function predicateTokens(predicates: string): Token[] {
  // Under `not`, `or` or a nested path, a test says nothing certain about the element itself.
  const bare = predicates.replace(new RegExp(STRING, 'gs'), '');
  if (/not\(| or |\/|\[[^\]]*\[/.test(bare)) return [{ type: 'other', source: predicates }];
  const tokens: Token[] = [];
  let done = 0;
  for (const found of predicates.matchAll(TEST)) {
    tokens.push({ type: 'other', source: predicates.slice(done, found.index) }, toToken(found));
    done = found.index + found[0].length;
  }
  return [...tokens, { type: 'other', source: predicates.slice(done) }];
}

function toToken([source, call, ...groups]: RegExpExecArray): Token {
  const [subject, quoted] = groups.filter((group) => group !== undefined);
  if (subject === undefined || quoted === undefined) return { type: 'position', source };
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
