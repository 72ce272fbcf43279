import type { Markup } from '../dom/facts.js';
import { stateOf } from '../match/concepts.js';
import { isCounted, isGenerated, lastingWords } from '../match/generated.js';
import { isTestIdOf } from '../match/test-id.js';
import { identifyingAttributes } from '../match/traits.js';
import { cssName, cssString } from '../selector/css-units.js';

/** Something in an element's markup by which a selector can take hold of it. */
export interface Handle {
  type: 'id' | 'class' | 'attribute';
  /** `id`, `class` or the attribute's name. */
  name: string;
  value: string;
  css: string;
  /** How much less lasting it is than a test id, from 0 up. */
  cost: number;
}

/** At this cost a selector is written only when nothing else exists, and is called brittle. */
export const BRITTLE = 5;

const STYLING =
  /^-?([mp][trblxy]?|[wh]|gap|col|row|text|bg|font|border|rounded|shadow|flex|grid|items|justify|d|float)(-|$)|[:[/]/;

export function handlesOf(markup: Markup): Handle[] {
  const { attrs, classes } = markup;
  const named = Object.entries(attrs).filter(
    ([name, value]) => value && (isTestIdOf(name, markup) || /^(name|title|aria-label|role|href|alt)$/.test(name)),
  );
  const attributes = [...named, ...identifyingAttributes(markup)].filter(([, value]) => !/[?*]/.test(value));
  return [
    ...(attrs.id ? [handle('id', 'id', attrs.id, `#${cssName(attrs.id)}`, 0.1)] : []),
    ...classes.map((name) => handle('class', 'class', name, `.${cssName(name)}`, STYLING.test(name) ? 1.5 : 0.3)),
    ...attributes.map(([name, value]) =>
      handle(
        'attribute',
        name,
        value,
        `[${cssName(name)}=${cssString(value)}]`,
        isTestIdOf(name, markup) ? 0 : name === 'name' ? 0.2 : 0.6,
      ),
    ),
  ].sort((a, b) => a.cost - b.cost);
}

function handle(type: Handle['type'], name: string, value: string, css: string, base: number): Handle {
  const isState =
    type === 'class' && lastingWords(value).some((word) => stateOf(word) || /^(focus|hover|below|above)$/.test(word));
  const isOpaque = type === 'id' && !/\p{L}{3}/u.test(value);
  const counted = isOpaque || (type !== 'class' && isCounted(value)) ? 1.5 : 0;
  return { type, name, value, css, cost: isGenerated(value) ? BRITTLE : base + counted + (isState ? 1.2 : 0) };
}
