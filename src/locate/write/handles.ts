import { isTestIdOf, type SeenElement } from '../../match/element-record.js';
import { identifyingAttributes } from '../../match/hooks.js';
import { isCounted, isGenerated, lastingWords, overlap, stateOf } from '../../match/text/words.js';
import { cssName, cssString } from '../../selector/css.js';
import type { Token, Unit } from '../../selector/locator.js';
import type { Markup } from '../../snapshot/facts.js';

/** The cost of each kind of handle: how much likelier it is to change than a test id. One changed name costs about 1. */
export const HANDLE = {
  id: 0.1, // Nearly as deliberate as a test id.
  name: 0.2, // The server depends on it.
  class: 0.3, // It changes with the design.
  attribute: 0.6, // It is mostly there for something else.
  state: 1.2, // Added for a class that comes and goes.
  variant: 1.25, // A block's class with a suffix mostly says how it looks. A scoped block class is preferred.
  styling: 1.5, // A utility class says nothing about its element.
  counted: 1.5, // Added for a number in the value, which another element may have in the next run.
  generated: 5, // The next build changes it.
  lasting: 1, // A handle that costs less is likely to outlast a release.
};

/** An id, class or attribute of an element that a selector can use. */
export interface Handle {
  type: 'id' | 'class' | 'attribute';
  /** `id`, `class` or the attribute's name. */
  name: string;
  value: string;
  css: string;
  /** How much likelier it is to change than a test id, from 0 up. */
  cost: number;
  /** For a class that is a variant: which, and what it costs if a test asks for just that. */
  variant?: Variant & { cost: number };
}

const STYLING =
  /^-?([mp][trblxy]?|[wh]|gap|col|row|text|bg|font|border|rounded|shadow|flex|grid|items|justify|d|float)(-|$)|[:[/]/;

export function handlesOf(markup: Markup): Handle[] {
  const { attrs, classes } = markup;
  const named = Object.entries(attrs).filter(
    ([name, value]) => value && (isTestIdOf(name, markup) || /^(name|title|aria-label|role|href|alt)$/.test(name)),
  );
  const attributes = [...named, ...identifyingAttributes(markup)].filter(([, value]) => !/[?*]/.test(value));
  return [
    ...(attrs.id ? [handle('id', 'id', attrs.id, `#${cssName(attrs.id)}`, HANDLE.id)] : []),
    ...classes.map((name) => classHandle(name, markup)),
    ...attributes.map(([name, value]) =>
      handle(
        'attribute',
        name,
        value,
        `[${cssName(name)}=${cssString(value)}]`,
        isTestIdOf(name, markup) ? 0 : name === 'name' ? HANDLE.name : HANDLE.attribute,
      ),
    ),
  ].sort((a, b) => a.cost - b.cost);
}

/** A class that adds a suffix to another class of its own element: `alert-outlined` beside `alert`. */
export interface Variant {
  block: string;
  suffix: string;
}

export function variantOf(name: string, { classes }: Markup): Variant | undefined {
  // Two underscores name a part of the block.
  const blocks = classes.filter((block) => name.startsWith(block) && /^(-|_(?!_))./.test(name.slice(block.length)));
  const [block] = blocks.sort((a, b) => b.length - a.length);
  return block === undefined ? undefined : { block, suffix: name.slice(block.length) };
}

function classHandle(name: string, markup: Markup): Handle {
  const plain = handle('class', 'class', name, `.${cssName(name)}`, STYLING.test(name) ? HANDLE.styling : HANDLE.class);
  const variant = variantOf(name, markup);
  if (!variant) return plain;
  return { ...plain, cost: Math.max(plain.cost, HANDLE.variant), variant: { ...variant, cost: plain.cost } };
}

function handle(type: Handle['type'], name: string, value: string, css: string, base: number): Handle {
  const isState =
    type === 'class' && lastingWords(value).some((word) => stateOf(word) || /^(focus|hover|below|above)$/.test(word));
  const isOpaque = type === 'id' && !/\p{L}{3}/u.test(value);
  const counted = isOpaque || (type !== 'class' && isCounted(value)) ? HANDLE.counted : 0;
  return {
    type,
    name,
    value,
    css,
    cost: isGenerated(value) ? HANDLE.generated : base + counted + (isState ? HANDLE.state : 0),
  };
}

/** A possible selector, or a part of one. It costs more the further it is from the old one, or the sooner it may break. */
export interface Draft<Value = Unit[]> {
  value: Value;
  cost: number;
}

export const cheapest = <Item extends { cost: number }>(items: Item[], count: number): Item[] =>
  items.toSorted((a, b) => a.cost - b.cost).slice(0, count);

/** The handles that all of these elements have. */
export function sharedHandles([first, ...rest]: Markup[]): Handle[] {
  const others = rest.map((other) => handlesOf(other).map(({ css }) => css));
  return (first ? handlesOf(first) : []).filter(({ css }) => others.every((own) => own.includes(css)));
}

/** A unit with other tokens, which are only to be printed. */
export const writtenAs = (unit: Unit, source: string): Unit => ({
  ...unit,
  query: undefined,
  tokens: [{ type: 'other', source }],
});

/** A `:not(…)` that keeps a list's siblings out of it, such as the arrows beside a pager's numbers; or empty. */
export function exclusionOf(elements: SeenElement[], candidates: SeenElement[]): string {
  const [first, second] = elements;
  if (!first || !second) return '';
  const strangers = candidates.filter(
    (other) => other.tag === first.tag && other.lineage[0] === first.lineage[0] && !elements.includes(other),
  );
  const isForeign = (name: string): boolean => !elements.some(({ classes }) => classes.includes(name));
  const marks = strangers.map(
    (other) => handlesOf(other).find(({ type, value }) => type === 'class' && isForeign(value))?.css,
  );
  return marks.length > 0 && marks.every(Boolean) ? `:not(${[...new Set(marks)].join(', ')})` : '';
}

/** Points each `:not(.name)` whose class has left the page at the class that took its place, if one clearly did. */
export function renameExclusions(
  units: Unit[],
  candidates: SeenElement[],
  renamed: (name: string) => string | undefined,
): Unit[] {
  const rename = (token: Token): Token => {
    const [, name] = /^:not\(\.([\w-]+)\)$/.exec(token.source) ?? [];
    const inUse = name ? [...new Set(candidates.flatMap(({ classes }) => classes))] : [];
    if (!name || inUse.includes(name)) return token;
    // A release changes a class's prefix more often than the word that it ends in.
    const words = lastingWords(name);
    const [likeliest] = inUse
      .filter((other) => lastingWords(other).includes(words.at(-1) ?? ''))
      .sort((a, b) => overlap(words, lastingWords(b)) - overlap(words, lastingWords(a)));
    const successor = renamed(`.${name}`)?.slice(1) ?? likeliest;
    return successor ? { ...token, source: `:not(.${cssName(successor)})` } : token;
  };
  return units.map((unit) => ({ ...unit, tokens: unit.tokens.map(rename) }));
}
