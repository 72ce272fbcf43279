import type { Markup } from '../../dom/facts.js';
import { textSatisfies } from '../../selector/query.js';
import { subjectOf, textsOf, type Unit } from '../../selector/units.js';
import { quoted } from '../describe-element.js';
import type { Sighting } from '../element-record.js';
import { lastingWords } from '../generated.js';
import { stateOf } from '../meaning.js';
import type { Pairing } from '../pairing.js';
import { markupWords } from '../traits.js';

/** Rule 1: in an assertion, the text and the state that a locator looks for are expected values. */
export function expectedValue({ target, candidate, question, record }: Pairing): string | undefined {
  const { units, purpose, scope } = question;
  const had = statesOn([target, ...target.lineage]);
  const has = statesOn([candidate, ...candidate.lineage]);
  const lost = units
    .slice(scope?.units ?? 0)
    .flatMap(statesAsked)
    .find((state) => had.includes(state) && !has.includes(state));
  if (lost) return `the locator asks for the state "${lost}", which it does not have`;
  if (!purpose.asserts) return undefined;

  const own = units.slice(subjectOf(units));
  const unmet = unmetText(own, candidate);
  if (unmet) return `the assertion looks for the text ${quoted(unmet)}, which it does not have`;
  if (own.some(({ query }) => query?.by === 'role' && query.role === 'alert') && candidate.role !== 'alert')
    return 'it is not an alert';

  // A class that set the element apart, and is gone with nothing in its place, was a state that we have no word for.
  const gainedNothing = candidate.classes.every((name) => target.classes.includes(name));
  const dropped = own
    .flatMap(({ tokens }) => tokens.flatMap((token) => (token.type === 'class' ? [token.value] : [])))
    .filter((name) => !candidate.classes.includes(name));
  const peers = record.rivals.filter((rival) => candidate.classes.some((name) => rival.classes.includes(name)));
  const setApart = dropped.find((name) => !peers.some((peer) => peer.classes.includes(name)));
  const isSameMarkup =
    candidate.tag === target.tag && candidate.classes.length > 0 && candidate.attrs.id === target.attrs.id;
  return gainedNothing && isSameMarkup && setApart && !purpose.readsText
    ? `it has lost the class "${setApart}" that the assertion asks for`
    : undefined;
}

export function unmetText(units: Unit[], { name, text, label, attrs }: Sighting): string | undefined {
  const own = [name, text, label, attrs.placeholder ?? '', attrs.title ?? '', attrs.alt ?? ''];
  return units.flatMap(textsOf).find((asked) => !own.some((have) => textSatisfies(have, asked)))?.value;
}

export function statesAsked({ tokens }: Unit): string[] {
  const words = tokens.flatMap((token) => {
    if (token.type === 'class' || token.type === 'id') return lastingWords(token.value);
    return token.type === 'attribute' && token.value !== 'false' ? lastingWords(`${token.name} ${token.value}`) : [];
  });
  return words.flatMap((word) => stateOf(word) ?? []);
}

function statesOn(line: Markup[]): string[] {
  const words = line.flatMap((markup) => [
    ...markupWords(markup),
    ...Object.entries(markup.attrs).flatMap(([name, value]) =>
      value === 'false' || !/^(aria-|data-|open|disabled|checked|selected)/.test(name) || /label|describ/.test(name)
        ? []
        : lastingWords(`${name} ${value}`),
    ),
  ]);
  return words.flatMap((word) => stateOf(word) ?? []);
}
