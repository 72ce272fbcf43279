// Everything that Node can ask of a page. Each probe takes the elements that a selector matched, and one argument.
import type { Survey } from '../snapshot/facts.js';
import { refOf } from './markup.js';
import { PageReader } from './page-reader.js';
import { findAll } from './tree.js';

export { confirm, look, survey } from './capture.js';
export { coverOf, documentLayer, liesIn } from './cover.js';
export { disclosuresAround, shownAround } from './disclosures.js';
export { blockedForm } from './forms.js';
export { hostToTouch } from './host-to-touch.js';
export { elementOf } from './markup.js';
export { paint, scene } from './pictures.js';
export { allText, focusedValue, storedValues } from './private-texts.js';
export { savedPage } from './saved-page.js';
export { scrollers, scrollTo } from './scrolling.js';
export { status } from './status.js';
export { wrapperToTouch } from './wrapper-to-touch.js';

export const refsOf = (matches: Element[]): number[] => matches.map(refOf);

export const describe = (matches: Element[]): Survey => {
  const reader = new PageReader();
  return { ...reader.pack(matches.slice(0, 1)), page: reader.pageFacts() };
};

/** The tokens that are neither in an attribute nor in the text of the page. */
export function missingFromPage(_: Element[], tokens: string[]): string[] {
  const values = new Set(
    findAll('*').flatMap((element) => [...element.classList, ...Array.from(element.attributes, ({ value }) => value)]),
  );
  const text = document.body?.textContent?.toLowerCase() ?? '';
  return tokens.filter((token) => !values.has(token) && !text.includes(token.toLowerCase()));
}
