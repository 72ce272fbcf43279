// Everything that Node can ask of a page. Each probe takes the elements that a selector matched, and one argument.
import { refOf } from './markup.js';

export { coverOf, documentLayer } from './cover.js';
export { disclosuresAround } from './disclosures.js';
export { blockedForm } from './forms.js';
export { hostToTouch } from './host-to-touch.js';
export { confirm, describe, look } from './look.js';
export { elementOf } from './markup.js';
export { outline } from './outline.js';
export { focusedValue, storedValues } from './private-texts.js';
export { savedPage } from './saved-page.js';
export { layout, paint } from './screenshots.js';
export { scrollers, scrollTo } from './scrolling.js';
export { snapshot } from './snapshot.js';
export { status } from './status.js';
export { wrapperToTouch } from './wrapper-to-touch.js';

export const refsOf = (matches: Element[]): number[] => matches.map(refOf);
