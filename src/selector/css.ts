import parser from 'postcss-selector-parser';
import { unlessThrown } from '../portable/errors.js';
import { callOf, type Token, type Unit } from './locator.js';

const STATE =
  /^:(not|checked|disabled|enabled|focus|focus-within|invalid|valid|empty|placeholder-shown|indeterminate|read-only|required|open|hover)$/;

/** Reads the pseudo-classes that a framework adds to CSS. `text` is the argument, if that is one string. */
export type PseudoReader = (source: string, name: string, text?: { value: string; quote: string }) => Token | undefined;

/** The compounds of a CSS selector. A list of selectors, or anything that cannot be read, is one opaque unit. */
export function cssUnits(css: string, readPseudo: PseudoReader): Unit[] {
  const units: Unit[] = [];
  const nodes = nodesOf(css);
  for (const node of nodes) {
    const lead = node.type === 'combinator' ? String(node) : '';
    if (lead || units.length === 0)
      units.push({
        syntax: 'css',
        startsCall: units.length === 0,
        lead,
        tokens: [],
        isAside: /^[+~]$/.test(node.value ?? ''),
      });
    if (!lead) units.at(-1)?.tokens.push(toToken(node, readPseudo));
  }
  const isWhole = nodes.join('') === css && units.at(-1)?.tokens[0];
  return isWhole ? units : [callOf('opaque', { type: 'other', source: css })];
}

const nodesOf = (css: string): parser.Node[] => unlessThrown(() => parser().astSync(css).first.nodes) ?? [];

function toToken(node: parser.Node, readPseudo: PseudoReader): Token {
  const source = String(node);
  if (node.type === 'id' || node.type === 'class') return { type: node.type, value: node.value, source };
  if (node.type === 'tag') return { type: 'tag', value: node.value.toLowerCase(), source };
  if (node.type === 'attribute') return attributeToken(node, source);
  if (node.type !== 'pseudo') return { type: node.type === 'universal' ? 'glue' : 'other', source };
  const name = node.value;
  const argument = node.nodes.join();
  if (name === ':has') return { type: 'nested', how: 'has', inner: cssUnits(argument, readPseudo), source };
  if (STATE.test(name)) return { type: 'state', source };
  if (/^:(nth-|first-|last-)/.test(name)) return { type: 'position', fromEnd: name.includes('last-'), source };
  // The parser resolves the escapes of a string only where it is an attribute's value.
  const [held] = node.first?.first?.type === 'string' ? nodesOf(`[a=${argument}]`) : [];
  const text =
    held?.type === 'attribute' && held.quoteMark ? { value: held.value ?? '', quote: held.quoteMark } : undefined;
  return readPseudo(source, name, text) ?? { type: 'other', source };
}

function attributeToken(node: parser.Attribute, source: string): Token {
  const { attribute, operator = '', value = '', quoteMark, insensitive } = node;
  const write = (newName: string, newValue: string): string => {
    const quoted = !quoteMark && /^[a-z][\w-]*$/i.test(newValue) ? newValue : cssString(newValue, quoteMark ?? '"');
    return `[${cssName(newName)}${operator && `${operator}${quoted}${insensitive ? ' i' : ''}`}]`;
  };
  return { type: 'attribute', name: attribute, operator, value, source, write };
}

/** An escape has all six digits, since the space that may end a shorter one is lost when a selector is trimmed. */
export const cssName = (name: string): string =>
  name.replace(/[^\w\u00a0-\uffff -]| |(?<=^-?)\d/g, (char) =>
    /[\d\s\p{Cc}]/u.test(char) ? `\\${char.charCodeAt(0).toString(16).padStart(6, '0')}` : `\\${char}`,
  );

export const cssString = (value: string, quote = '"'): string =>
  `${quote}${value
    .replaceAll('\\', '\\\\')
    .replaceAll(quote, `\\${quote}`)
    .replace(/[\n\r\f]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}${quote}`;

export const cssAttribute = (name: string, value: string): string => `[${cssName(name)}=${cssString(value)}]`;
