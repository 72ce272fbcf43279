// The engine drafts locators in CSS and by role. On a native screen each must become a search of Appium's.
import { cssUnits } from '../css.js';
import { sourceOf, type Tagged, type Unit } from '../locator.js';
import { xpathString } from '../xpath.js';
import { packageOf, TEST_ID } from './hooks.js';
import { nativeString, type Strategy } from './read-search.js';

export interface NativeForm {
  strategy: Strategy;
  body: string;
}

/** `holds` is a text somewhere inside. */
interface Criterion {
  by: 'id' | 'accessibility id' | 'text' | 'class' | 'holds';
  value: string;
}

/** How each platform's page source and own language name what is wished for. */
const NAMES = {
  android: {
    id: ['resource-id', 'resourceId'],
    'accessibility id': ['content-desc', 'description'],
    text: ['text', 'text'],
    class: ['class', 'className'],
  },
  ios: { id: [], 'accessibility id': ['name', 'name'], text: ['label', 'label'], class: ['type', 'type'] },
};

/** The searches that say what the calls of a draft say. Those with the strategy of the stale search come first. */
export function nativeForms(calls: Unit[][], element: Tagged, style: Strategy, isInside: boolean): NativeForm[] {
  const platform = element.tag.startsWith('XCUIElementType') ? 'ios' : 'android';
  const rows = calls.reduce<Criterion[][]>(
    (starts, call) => starts.flatMap((start) => criteriaOf(call, element).map((criteria) => [...start, ...criteria])),
    [[]],
  );
  return rows.flatMap((row) => {
    const xpath = toXpath(row, platform);
    const forms: NativeForm[] = [
      ...(row.length === 1 ? shortForms(row[0] as Criterion, element, platform) : []),
      ...(xpath ? [{ strategy: 'xpath', body: isInside ? `.${xpath}` : xpath } as const] : []),
    ];
    const [first] = forms.filter(({ strategy }) => strategy === style).concat(forms);
    return first ?? [];
  });
}

/** The ways to ask for what one call asks for. */
function criteriaOf(call: Unit[], { tag, attrs }: Tagged): Criterion[][] {
  const [{ query }] = call as [Unit];
  if (!query) return ofCss(call.map((unit) => unit.lead + sourceOf(unit)).join(''), attrs);
  if (query.by === 'has-text') return [[{ by: 'holds', value: query.text.value }]];
  const words = query.by === 'role' ? query.name : query.text;
  if (words?.match !== 'exact' || query.by === 'has-not-text') return [];
  const { value } = words;
  if (query.by === 'testid' || attrs['aria-label'] === value) return [[{ by: 'accessibility id', value }]];
  // A widget that takes a click often leaves its words to a child.
  const around: Criterion[] = [
    { by: 'class', value: tag },
    { by: 'holds', value },
  ];
  return query.by === 'role' || query.by === 'text' ? [[{ by: 'text', value }], around] : [];
}

function ofCss(css: string, attrs: Tagged['attrs']): Criterion[][] {
  if (/^[\w.$]+$/.test(css) && !css.startsWith('.')) return [[{ by: 'class', value: css }]];
  const [unit, another] = cssUnits(css, () => undefined);
  const [token, more] = unit?.tokens ?? [];
  if (another || more) return [];
  if (token?.type === 'attribute' && [TEST_ID, 'aria-label'].includes(token.name))
    return [[{ by: 'accessibility id', value: token.value }]];
  if (token?.type !== 'id') return [];
  // A container's id mostly has the package of the element's own.
  const start = token.value.includes(':') ? '' : packageOf(attrs['resource-id'] ?? '');
  return [[{ by: 'id', value: start + token.value }]];
}

function shortForms({ by, value }: Criterion, { tag }: Tagged, platform: keyof typeof NAMES): NativeForm[] {
  const name = by === 'holds' ? undefined : NAMES[platform][by][1];
  if (!name) return [];
  const literal = nativeString(value);
  const comparison = `${name} == ${literal}`;
  const inOwnLanguage: NativeForm[] =
    platform === 'android'
      ? [{ strategy: 'uiautomator', body: `new UiSelector().${name}(${literal})` }]
      : [
          { strategy: 'predicate', body: comparison },
          { strategy: 'class chain', body: `**/${tag}[\`${comparison}\`]` },
        ];
  if (by === 'class') return [{ strategy: 'class name', body: value }, ...inOwnLanguage];
  // Appium puts the app's package before an id that has none, as those of React Native and Compose have not.
  const isWhole = by === 'accessibility id' || (by === 'id' && value.includes(':id/'));
  return isWhole ? [{ strategy: by, body: literal }, ...inOwnLanguage] : inOwnLanguage;
}

function toXpath(row: Criterion[], platform: keyof typeof NAMES): string | undefined {
  const steps = row.map(({ by, value }) => {
    if (by === 'class') return /^[\w.]+$/.test(value) ? `//${value}` : undefined;
    const [attribute] = NAMES[platform][by === 'holds' ? 'text' : by];
    const literal = xpathString(value);
    const step = `//*[@${attribute}=${literal}]`;
    return attribute && literal ? (by === 'holds' ? `[.${step}]` : step) : undefined;
  });
  return steps.includes(undefined) || row[0]?.by === 'holds' ? undefined : steps.join('');
}
