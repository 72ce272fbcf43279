import type { Alternative, Finding } from '../../events/finding.js';
import { isSearch, unitsOf } from '../../selector/dialects.js';
import { isPositional, subjectOf, textsOf, type Unit } from '../../selector/locator.js';

/**
 * Whether writing a heal's alternative into source that a refused step shares could let that step pass, or act on
 * another element. Nobody has seen what the edited locator finds there, so it may ask for no less than it did.
 */
export function couldHide(refusal: Finding, heal: Finding, { selector, brittle }: Alternative): boolean {
  // Its own edit is known to make the step pass.
  if (refusal.takesBack && refusal.selector === heal.selector) return true;
  const stale = unitsOf(heal.selector);
  const fresh = unitsOf(selector);
  const refused = unitsOf(refusal.selector);
  const wasRelocated = refusal.trail.some(({ remedy, result }) => remedy === 'relocate' && result === 'worked');
  if (refusal.selector === heal.selector && !wasRelocated) {
    const wasLost = refusal.class === 'locator-drift' || refusal.trail.some(({ remedy }) => remedy === 'relocate');
    if (!wasLost || refusal.replacement || refusal.page !== heal.page) return true;
  }
  if (wasRelocated && refusal.selector === heal.selector) return false;
  // In an assertion, the text that a locator looks for is an expected value. Any WebDriver search may be one.
  const expected = refusal.action.startsWith('to.') || isSearch(refusal.selector) ? valuesOf(refused) : [];
  const isLost = (text: string): boolean => !valuesOf(fresh).includes(text);
  if (valuesOf(stale).some((text) => expected.includes(text) && isLost(text))) return true;
  return Boolean(brittle) || asksForLess(stale, fresh);
}

const valuesOf = (units: Unit[]): string[] => units.flatMap(textsOf).map(({ value }) => value);

function asksForLess(stale: Unit[], fresh: Unit[]): boolean {
  const looseTexts = (units: Unit[]): number => units.flatMap(textsOf).filter(({ match }) => match !== 'exact').length;
  const positions = (units: Unit[]): number => units.filter(isPositional).length;
  if (looseTexts(fresh) > looseTexts(stale) || positions(fresh) > positions(stale)) return true;
  if (valuesOf(fresh).length < valuesOf(stale).length) return true;
  const was = namesOf(stale);
  const is = namesOf(fresh);
  return is.length < was.length && is.every((name) => name.startsWith('.') && was.includes(name));
}

/** What the selector asks of the element itself, beyond its tag or role. */
function namesOf(units: Unit[]): string[] {
  return units.slice(subjectOf(units)).flatMap(({ query, tokens }) => {
    if (query?.by === 'role' && !query.name) return [];
    return tokens.filter(({ type }) => /^(query|id|class|attribute|text)$/.test(type)).map(({ source }) => source);
  });
}
