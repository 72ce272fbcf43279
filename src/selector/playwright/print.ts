import type { Query, State, TextArgument, Token, Unit } from '../locator.js';
import { FRAME_SOURCES } from './parse.js';

export const printSelector = (units: readonly Unit[]): string =>
  units
    .map((unit, index) => {
      const tokens = unit.tokens.map((token) => token.source || writeToken(token, unit));
      return [index > 0 && unit.startsCall ? ' >> ' : '', unit.prefix ?? '', unit.lead, ...tokens].join('');
    })
    .join('');

function writeToken(token: Token, { syntax, query }: Unit): string {
  switch (token.type) {
    case 'visible':
      return syntax === 'css' ? ':visible' : `visible=${token.isVisible}`;
    case 'nested':
      return syntax === 'css'
        ? `:has(${printSelector(token.inner)})`
        : `internal:${token.how}=${JSON.stringify(printSelector(token.inner))}`;
    case 'position':
      return `nth=${token.index}`;
    case 'frame':
      return token.isAny ? FRAME_SOURCES.any : FRAME_SOURCES.one;
    default:
      return query ? writeQuery(query) : '';
  }
}

export const quoteValue = (value: string): string => `"${value.replace(/["\\]/g, '\\$&')}"`;

function writeQuery(query: Query): string {
  const write = ({ value, match }: TextArgument, quote: (value: string) => string = quoteValue): string =>
    match === 'pattern' ? value : `${quote(value)}${match === 'exact' ? 's' : 'i'}`;
  const property = ([name, value]: State): string => `[${name}=${typeof value === 'string' ? value : write(value)}]`;
  switch (query.by) {
    case 'role': {
      const { role, name, states } = query;
      const afterName = states.findIndex(([state]) => state === 'description' || state === 'pressed');
      const all = name ? states.toSpliced(afterName < 0 ? states.length : afterName, 0, ['name', name]) : states;
      return `internal:role=${role}${all.map(property).join('')}`;
    }
    case 'testid': {
      const names = query.attributes.join();
      return `internal:testid=${property([query.attributes.length > 1 ? JSON.stringify(names) : names, query.text])}`;
    }
    case 'placeholder':
    case 'alt':
    case 'title':
      return `internal:attr=${property([query.by, query.text])}`;
    default:
      return `internal:${query.by}=${write(query.text, JSON.stringify)}`;
  }
}

/** A regular expression as a selector holds it. Playwright escapes what would end its part. */
export function printPattern({ pattern, flags }: { pattern: string; flags: string }): string {
  const escaped = pattern.replace(/\\.|["'`]|>>/gs, (found) =>
    found[0] === '\\' ? found : found.replace(/./g, '\\$&'),
  );
  return `/${/[uv]/.test(flags) ? pattern : escaped}/${flags}`;
}
