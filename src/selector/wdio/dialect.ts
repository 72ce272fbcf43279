import { cssUnits } from '../css.js';
import { toLiteral } from '../literal.js';
import { callOf, type Dialect, type Query, queryCall, type Tagged, type Token, type Unit } from '../locator.js';
import { nativeForms } from '../native/forms.js';
import { nativeString, textOfString } from '../native/read-search.js';
import { joinedForms } from '../searches/forms.js';
import { partsOfCall } from '../searches/print.js';
import { type Draft, searchDialect } from '../searches/search-dialect.js';
import { xpathUnits } from '../xpath.js';
import {
  isNativeWay,
  nativeSearchOf,
  strategyOf,
  TEXT_HEAD,
  toWritten,
  type Way,
  WDIO_SYNTAX,
  type WdioPart,
  wayFor,
} from './written.js';

export const WDIO: Dialect = searchDialect({ syntax: WDIO_SYNTAX, read, printCall, searchesFor, toCode });

const ROLE = /^(\w+)(?:\[name=(".*"|'.*')\])?$/s;
const ROLE_PREFIX = WDIO_SYNTAX.join([{ how: 'role', body: '' }]);

function read(how: Way, body: string): Unit[] {
  if (how === 'css') return cssUnits(body, () => undefined);
  if (how === 'xpath') return xpathUnits(body);
  if (how === 'aria') return [{ ...callOf('opaque', textToken('', body)), asksForName: true }];
  if (how === 'text') return readText(body);
  const [, role, name] = (how === 'role' && ROLE.exec(body)) || [];
  if (!role) return nativeSearchOf({ how, body })?.units ?? [callOf('opaque', { type: 'other', source: body })];
  return [
    queryCall({ by: 'role', role, name: name ? { value: textOfString(name), match: 'exact' } : undefined, states: [] }),
  ];
}

function readText(body: string): Unit[] {
  const [head = '', css = '', comparison = ''] = TEXT_HEAD.exec(body) ?? [];
  const text = textToken(comparison, body.slice(head.length));
  const tokens = [...(css ? (cssUnits(css, () => undefined)[0]?.tokens ?? []) : []), text];
  return [{ ...callOf('opaque', text), tokens, impliedRole: css ? undefined : 'link' }];
}

/** `comparison` has a star for a part of the text, and a dot for any case. */
function textToken(comparison: string, literal: string): Token {
  const text = { value: textOfString(literal), match: /[.*]/.test(comparison) ? 'loose' : 'exact' } as const;
  return { type: 'text', text, source: comparison + literal, write: (value) => comparison + nativeString(value) };
}

/** Only WebdriverIO 10 searches by role, so only a test that did so already is given such a search. */
function printCall(units: Unit[]): WdioPart[] {
  const [{ query, prefix }] = units as [Unit];
  return (query && prefix === ROLE_PREFIX && byRole(query)) || partsOfCall(WDIO_SYNTAX, units);
}

function byRole(query: Query): WdioPart[] | undefined {
  if (query.by !== 'role' || query.states.length > 0 || (query.name && query.name.match !== 'exact')) return undefined;
  return [{ how: 'role', body: query.role + (query.name ? `[name=${nativeString(query.name.value)}]` : '') }];
}

function searchesFor(draft: Draft<Way>): WdioPart[] {
  const { calls, element, style, isInside } = draft;
  const [only] = calls.length === 1 ? calls : [];
  const isWritten = only && (isNativeWay(style) ? isNativeWay(only.part.how) : WDIO_SYNTAX.isWay(only.part.how));
  if (isWritten) return [only.part].filter(toWritten);
  if (isNativeWay(style)) {
    const forms = nativeForms(
      calls.map(({ units }) => units),
      element,
      strategyOf(style),
      isInside,
    );
    return forms.map(({ strategy, body }) => ({ how: wayFor(strategy, body, style), body })).filter(toWritten);
  }
  const query = only?.units[0]?.query;
  const joined = joinedForms(draft).flatMap(({ how, body }) => (how === 'linkText' ? [] : { how, body }));
  return [...(query ? byWords(query, element, style) : []), ...joined].filter(toWritten);
}

/** WebdriverIO's own ways to ask for a name or a text. */
function byWords(query: Query, { tag }: Tagged, style: Draft<Way>['style']): WdioPart[] {
  const words = query.by === 'role' ? query.name : query.by === 'label' || query.by === 'text' ? query.text : undefined;
  if (words?.match !== 'exact') return [];
  const literal = nativeString(words.value);
  const byName: WdioPart = { how: 'aria', body: literal };
  const byText: WdioPart = { how: 'text', body: `${tag}=${literal}` };
  if (style === 'role') return [...(byRole(query) ?? []), byName, byText];
  return style === 'aria' || query.by === 'label' ? [byName] : query.by === 'text' ? [byText] : [byText, byName];
}

/** Such as `$$('.row')[2].$('button=Edit')`. A list as a whole is shown with one `$` too, since no selector tells. */
function toCode(selector: string): string {
  const parts = WDIO_SYNTAX.split(selector);
  return parts
    .flatMap((part, index) => {
      if (part.how === 'unknown') return 'element';
      if (!WDIO_SYNTAX.isWay(part.how)) return [];
      const [next, afterNext] = parts.slice(index + 1);
      const argument = toLiteral(toWritten(part) ?? part.body);
      return next?.how === 'item' && afterNext ? `$$(${argument})[${next.body}]` : `$(${argument})`;
    })
    .join('.');
}
