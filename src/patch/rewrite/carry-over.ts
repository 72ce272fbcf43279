import { parseExpression } from '@babel/parser';
import type { Node } from '@babel/types';
import { argumentOf, type Query, queryCall, type TextArgument } from '../../selector/locator.js';
import { type Part, partsOf, toCalls, toParts } from '../../selector/playwright/calls.js';
import { parseSelector } from '../../selector/playwright/parse.js';
import { descendants, endOf, startOf } from '../../syntax/nodes.js';
import { applyEdits } from '../apply-edits.js';
import type { At } from '../source/source-file.js';
import { needsOf, type Text, textsBelow } from '../trace/trace-text.js';
import { toTemplate, wordSpans } from './write-string.js';

/** New calls that still use the old call's variables. */
export interface Carried {
  calls: string[];
  kept: Text[];
  /** How many constants and helper calls are no longer used. */
  bypassed: number;
  /** Whether a variable is now matched as a substring. */
  isLoose: boolean;
}

// An expression's place is held by a private-use character while the calls are written.
const FIRST_PLACE = 0xf8e0;
const PLACE = /([\uf8e0-\uf8ff])/;

/**
 * Writes `parts` as calls in place of `call`. There is no way if the new calls would ignore one of its variables.
 * `helpers` are the functions that `call` calls, whose parameters it gives.
 */
export function carryOver(
  call: At,
  texts: Text[],
  parts: Part[],
  page: string | undefined,
  helpers: Node[] = [],
): Carried | undefined {
  if (parts.some(({ source }) => PLACE.test(source))) return undefined;
  const { source } = call;
  const result: Carried = { calls: [], kept: [], bypassed: 0, isLoose: false };
  let placed = parts;

  function place(text: Text): boolean {
    const mark = String.fromCharCode(FIRST_PLACE + result.kept.length);
    // The last is likeliest to be the element's own name, as the first are its containers.
    for (const [index, part] of [...placed.entries()].reverse()) {
      const marked = withMark(part, text.value, mark);
      if (!marked) continue;
      const { query } = part;
      result.isLoose ||= needsOf(text).length > 0 && query !== undefined && argumentOf(query)?.match === 'loose';
      placed = placed.with(index, marked);
      result.kept.push(text);
      return true;
    }
    return false;
  }

  function carry(text: Text, called: Node[]): boolean {
    const isAtHand = text.source === source && source.ancestorsOf(text.node).includes(call.node);
    if (text.kind === 'literal') return true;
    if (text.kind !== 'template' && text.kind !== 'filled' && isAtHand && place(text)) return true;
    if (text.kind === 'opaque') return false;
    if (text.kind === 'reference') {
      if (text.needs.some((need) => !called.includes(need))) return false;
      if (isAtHand) result.bypassed++;
    }
    return textsBelow(text).every((below) =>
      carry(below, text.kind === 'reference' ? [...called, ...text.callees] : called),
    );
  }

  if (!texts.every((text) => carry(text, helpers))) return undefined;
  const calls = toCalls(placed, source.quote, page)?.map((code) => withExpressions(code, result.kept, call));
  return calls && { ...result, calls };
}

function withMark(part: Part, value: string, mark: string): Part | undefined {
  const inText = (text: string, ignoresCase = false): string | undefined => {
    const fold = (cased: string): string => (ignoresCase ? withoutCase(cased) : cased);
    const span = value ? wordSpans(fold(text), fold(value)).at(-1) : undefined;
    return span && text.slice(0, span.start) + mark + text.slice(span.end);
  };
  const { source, query, isPlain, narrows } = part;
  if (!query) {
    if (!isPlain || narrows || /:nth-|\[\d+\]/.test(source)) return undefined;
    return partsOf(inText(source) ?? inLooseText(source, (text) => inText(text, true)) ?? '')[0];
  }
  const partFor = (changed: Query): Part | undefined => toParts([queryCall(changed)])[0];
  const argument = argumentOf(query);
  const isPattern = argument?.match === 'pattern';
  const marked =
    argument &&
    (isPattern ? (argument.value === value ? mark : undefined) : inText(argument.value, argument.match === 'loose'));
  if (!argument || !marked)
    return query.by === 'role' && query.role === value ? partFor({ ...query, role: mark }) : undefined;
  const text: TextArgument = { value: marked, match: isPattern ? 'loose' : argument.match };
  return partFor(query.by === 'role' ? { ...query, name: text } : { ...query, text });
}

/** Playwright folds names up and texts down, so only letters that pair both ways are the same to it. */
const withoutCase = (text: string): string =>
  text.replace(/\p{Lu}/gu, (char) => (char.toLowerCase().toUpperCase() === char ? char.toLowerCase() : char));

/** Changes the last text of a selector string that is matched in any case. In an XPath, none is. */
function inLooseText(selector: string, change: (text: string) => string | undefined): string | undefined {
  const tokens = parseSelector(selector).flatMap(({ syntax, tokens }) => (syntax === 'xpath' ? [] : tokens));
  const token = tokens.findLast((each) => each.type === 'text' && each.text.match === 'loose');
  const text = token?.type === 'text' ? change(token.text.value) : undefined;
  if (token?.type !== 'text' || text === undefined) return undefined;
  const start = selector.lastIndexOf(token.source);
  return selector.slice(0, start) + token.write(text) + selector.slice(start + token.source.length);
}

function withExpressions(code: string, kept: Text[], { source }: At): string {
  const edits = descendants(parseExpression(code)).flatMap((node) => {
    if (node.type !== 'StringLiteral' || !PLACE.test(node.value)) return [];
    const pieces = node.value.split(PLACE);
    const held = pieces
      .filter((_, index) => index % 2 === 1)
      .map((mark) => kept[mark.charCodeAt(0) - FIRST_PLACE] as Text);
    const expressions = held.map((text) => source.codeOf(text.node));
    // Playwright takes only strings, and what reads as a number may be one.
    const isWhole = node.value.length === 1 && Number.isNaN(Number(held[0]?.value));
    const after = isWhole
      ? expressions.join('')
      : toTemplate(
          pieces.filter((_, index) => index % 2 === 0),
          expressions,
          source.quote,
        );
    const start = startOf(node) - (code.endsWith(`{ ${after}: `, startOf(node)) ? `${after}: `.length : 0);
    return [{ start, before: code.slice(start, endOf(node)), after }];
  });
  return applyEdits(code, edits);
}
