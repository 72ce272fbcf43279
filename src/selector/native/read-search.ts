// The plain forms of Appium's strategies. Patterns, alternatives and searches that scroll by themselves are not read.
import { callOf, type Token, type Unit } from '../locator.js';
import { xpathUnits } from '../xpath.js';
import { type Condition, tokensOf } from './conditions.js';

export type Strategy = 'accessibility id' | 'id' | 'class name' | 'xpath' | 'uiautomator' | 'predicate' | 'class chain';

/** One step of a search, from each widget that the step before has found. */
export interface NativeStep {
  isChild: boolean;
  conditions: Condition[];
  /** Takes one of all its matches. It is negative from their end. */
  index?: number;
}

export interface NativeSearch {
  units: Unit[];
  /** None for an XPath, which is run as it is. */
  steps: NativeStep[];
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const METHOD = new RegExp(String.raw`\s*\.?(\w+)\(\s*(${STRING}|\d+|true|false)\s*\)`, 'gy');
const COMPARISON = new RegExp(
  String.raw`(^\s*|\s+AND\s+|\s*&&\s*)(\w+)\s*(==?|CONTAINS|BEGINSWITH|ENDSWITH)(\[[cd]+\])?\s*(${STRING}|\d+|true|false)`,
  'giy',
);
const LINK = /(^|\/)(\*\*\/)?(\w+|\*)(?:\[`([^`]*)`\])?(?:\[(-?[1-9]\d*)\])?/gy;

const ATTRIBUTES: Record<string, string> = {
  description: 'content-desc',
  resourceId: 'resource-id',
  className: 'class',
  packageName: 'package',
};
const PLAIN_METHOD =
  /^(?:(text|description)(Contains|StartsWith)?|(resourceId|className|packageName|index|instance|check(?:able|ed)|clickable|enabled|focused|scrollable|selected))$/;
const OPERATORS: Record<string, Condition['operator']> = {
  contains: '*=',
  startswith: '^=',
  beginswith: '^=',
  endswith: '$=',
};

/** `body` is what follows the strategy. That of an id is in double quotes, since it may be data. */
export function readSearch(strategy: Strategy, body: string): NativeSearch | undefined {
  switch (strategy) {
    case 'xpath':
      return { units: xpathUnits(body).map(withNativeTokens), steps: [] };
    case 'uiautomator':
      return readUiSelector(body);
    case 'predicate':
      return oneStep(readPredicate(body));
    case 'class chain':
      return readClassChain(body);
    case 'class name':
      return /^[\w.$]+$/.test(body) ? oneStep(asking({ attribute: strategy, operator: '=' }, body, body)) : undefined;
    default:
      return /^"(?:[^"\\]|\\.)+"$/.test(body)
        ? oneStep(asking({ attribute: strategy, operator: '=' }, body, body))
        : undefined;
  }
}

/** A string as each of these languages writes it. */
export const nativeString = (text: string, quote = '"'): string =>
  quote + text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) + quote;

export const textOfString = (literal: string): string => literal.slice(1, -1).replace(/\\(.)/gs, '$1');

/** Some conditions, with the tokens that they are written in. */
interface Asked {
  conditions: Condition[];
  tokens: Token[];
  index?: number;
}

/** `literal` is the value as it stands in `source`. */
function asking(what: Omit<Condition, 'value'>, source: string, literal: string): Asked {
  const [quote] = /^["']/.exec(literal) ?? [];
  const condition = { ...what, value: quote ? textOfString(literal) : literal };
  const start = source.lastIndexOf(literal);
  const write = (value: string): string =>
    source.slice(0, start) + nativeString(value, quote) + source.slice(start + literal.length);
  return { conditions: [condition], tokens: tokensOf(condition, source, write) };
}

const glue = (source: string): Asked => ({ conditions: [], tokens: source ? [{ type: 'glue', source }] : [] });

const position = (index: number, source: string): Asked => ({
  conditions: [],
  tokens: [{ type: 'position', fromEnd: index < 0, source }],
  index,
});

/** Gives `undefined` if any piece could not be read. */
function together(pieces: (Asked | undefined)[]): Asked | undefined {
  if (!pieces.every((piece) => piece !== undefined)) return undefined;
  return {
    conditions: pieces.flatMap(({ conditions }) => conditions),
    tokens: pieces.flatMap(({ tokens }) => tokens),
    index: pieces.findLast(({ index }) => index !== undefined)?.index,
  };
}

function oneStep(asked: Asked | undefined): NativeSearch | undefined {
  if (!asked?.conditions.length) return undefined;
  const { tokens, ...step } = asked;
  return { units: [{ ...callOf('opaque', tokens[0] as Token), tokens }], steps: [{ ...step, isChild: false }] };
}

/** The matches of a sticky pattern, if they make up the whole text. */
function allOf(text: string, pattern: RegExp): RegExpExecArray[] | undefined {
  const matches = [...text.matchAll(pattern)];
  return matches.length > 0 && matches.map(([source]) => source).join('') === text ? matches : undefined;
}

function readUiSelector(body: string): NativeSearch | undefined {
  const [, start = '', calls = '', end = ''] = /^(\s*(?:new\s+UiSelector\(\s*\))?)(.*?)([\s;]*)$/s.exec(body) ?? [];
  const methods = allOf(calls, METHOD)?.map(([source, method = '', literal = '']): Asked | undefined => {
    const [, words, how = '', other] = PLAIN_METHOD.exec(method) ?? [];
    const name = words ?? other;
    if (name === 'instance') return position(Number(literal), source);
    const operator = OPERATORS[how.toLowerCase()] ?? '=';
    const what = { attribute: ATTRIBUTES[name ?? ''] ?? name ?? '', operator, ignoresCase: operator !== '=' };
    return name ? asking(what, source, literal) : undefined;
  });
  return methods && oneStep(together([glue(start), ...methods, glue(end)]));
}

function readPredicate(predicate: string): Asked | undefined {
  const trimmed = predicate.trimEnd();
  const comparisons = allOf(trimmed, COMPARISON)?.flatMap(
    ([whole, joint = '', attribute = '', how = '', flags = '', literal = '']) => {
      const what = { attribute, operator: OPERATORS[how.toLowerCase()] ?? '=', ignoresCase: flags.includes('c') };
      const isPlain = /^(name|label|value|type|visible|enabled|selected|accessible)$/.test(attribute);
      return [glue(joint), isPlain ? asking(what, whole.slice(joint.length), literal) : undefined];
    },
  );
  return comparisons && together([...comparisons, glue(predicate.slice(trimmed.length))]);
}

function readClassChain(chain: string): NativeSearch | undefined {
  const search: NativeSearch = { units: [], steps: [] };
  for (const [, slash = '', anywhere = '', type = '', predicate, place] of allOf(chain, LINK) ?? []) {
    const asked = together([
      type === '*' ? glue(type) : asking({ attribute: 'type', operator: '=' }, type, type),
      ...(predicate === undefined ? [] : [glue('[`'), readPredicate(predicate), glue('`]')]),
      ...(place === undefined ? [] : [position(Number(place) - Number(!place.startsWith('-')), `[${place}]`)]),
    ]);
    if (!asked) return undefined;
    const { tokens, ...step } = asked;
    search.units.push({ syntax: 'opaque', startsCall: search.units.length === 0, lead: slash + anywhere, tokens });
    search.steps.push({ ...step, isChild: !anywhere });
  }
  return search.units.length > 0 ? search : undefined;
}

function withNativeTokens(unit: Unit): Unit {
  const tokens = unit.tokens.flatMap((token) => {
    if (token.type !== 'attribute' || token.operator === '') return token;
    const condition = { attribute: token.name, operator: token.operator as Condition['operator'], value: token.value };
    return tokensOf(condition, token.source, (value) => token.write(token.name, value));
  });
  return { ...unit, tokens };
}
