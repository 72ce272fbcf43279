import type { Token } from '../locator.js';
import { attributeFor, packageOf, withoutPackage } from './hooks.js';

/** One thing that a native selector asks of a widget. */
export interface Condition {
  /** An attribute of the page source, or one of the three that the platforms spell differently. */
  attribute: 'accessibility id' | 'id' | 'class name' | (string & {});
  operator: '=' | '*=' | '^=' | '$=';
  value: string;
  ignoresCase?: boolean;
}

/** The same in the engine's terms. `write` gives its source with another value. */
export function tokensOf({ attribute, operator, value }: Condition, source: string, write: Write): Token[] {
  const named = (name: string, own: string, toValue = (next: string): string => next): Token[] => [
    { type: 'attribute', name, operator, value: own, source, write: (_, next) => write(toValue(next)) },
  ];
  switch (attribute) {
    case 'id':
    case 'resource-id':
      return named('id', withoutPackage(value), (next) => (next.includes(':') ? '' : packageOf(value)) + next);
    case 'accessibility id':
    case 'content-desc':
    case 'name':
      return named(attributeFor(value), value);
    case 'text':
    case 'label':
      return [{ type: 'text', text: { value, match: operator === '=' ? 'exact' : 'loose' }, source, write }];
    case 'class name':
    case 'class':
    case 'type':
      return operator === '=' ? aroundTag(source, value) : [{ type: 'other', source }];
    default:
      return [{ type: /^(checked|selected|enabled|focused|value)$/.test(attribute) ? 'state' : 'other', source }];
  }
}

type Write = (value: string) => string;

/** The engine writes another tag in the place of the token, so the token is the bare name. */
function aroundTag(source: string, value: string): Token[] {
  const start = source.lastIndexOf(value);
  const tokens: Token[] = [
    { type: 'glue', source: source.slice(0, start) },
    { type: 'tag', value, source: value },
    { type: 'glue', source: source.slice(start + value.length) },
  ];
  return start < 0 ? [{ type: 'other', source }] : tokens.filter((token) => token.source !== '');
}
