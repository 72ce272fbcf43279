import { type Token, textSatisfies, textsOf, type Unit } from '../selector/locator.js';
import type { Markup } from '../snapshot/facts.js';
import { isField, type SeenElement } from './element-record.js';

/** Whether an element's markup is what a unit asks for. Texts are checked only where they are known. */
export function unitHolds({ tokens, query }: Unit, element: Markup | SeenElement): boolean {
  if (!query) return tokens.every((token) => tokenHolds(token, element));
  if (query.by === 'testid')
    return query.attributes.some((name) => textSatisfies(element.attrs[name] ?? '\0', query.text));
  if (query.by === 'role')
    return (
      element.role === query.role &&
      (!query.name || !('name' in element) || textSatisfies(element.name || element.text, query.name))
    );
  if (query.by === 'text' || query.by === 'label')
    return !('name' in element) || textSatisfies(element[query.by], query.text);
  return textSatisfies(element.attrs[query.by] ?? '\0', query.text);
}

/** The same for an element or anything around it. */
export const holdsAround = (unit: Unit, element: SeenElement): boolean =>
  [element, ...element.lineage].some((step) => unitHolds(unit, step));

/** With no query by label, a test finds a field through the text of its `label` element. */
export const asksForLabelOf = (unit: Unit, field: SeenElement): boolean =>
  unit.impliedRole === 'label' &&
  isField(field) &&
  textsOf(unit).length > 0 &&
  textsOf(unit).every((text) => textSatisfies(field.label, text));

export function tokenHolds(token: Token, element: Markup | SeenElement): boolean {
  switch (token.type) {
    case 'tag':
      return element.tag === token.value;
    case 'id':
      return element.attrs.id === token.value;
    case 'class':
      return element.classes.includes(token.value);
    case 'attribute':
      return compares(
        token.operator,
        token.name === 'class' ? element.classes.join(' ') : element.attrs[token.name],
        token.value,
      );
    case 'text':
      return !('text' in element) || textSatisfies(element.text, token.text);
    default:
      return true;
  }
}

function compares(operator: string, actual: string | undefined, wanted: string): boolean {
  if (actual === undefined) return false;
  if (operator === '=') return actual === wanted;
  if (operator === '^=' || operator === '|=') return actual.startsWith(wanted);
  return operator === '$=' ? actual.endsWith(wanted) : actual.includes(wanted);
}
