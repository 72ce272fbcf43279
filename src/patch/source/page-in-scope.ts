import { isClass } from '../../syntax/nodes.js';
import { type At, findBinding } from './source-file.js';

/** Code for the variable or member called `page` that can be used at this place. */
export function pageInScope(place: At): string | undefined {
  if (findBinding(place, 'page')) return 'page';
  const owner = place.source.ancestorsOf(place.node).find(isClass);
  return owner && /\bthis\.#?page\b/.exec(place.source.codeOf(owner))?.[0];
}
