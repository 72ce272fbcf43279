import type { Picture } from '../../events/finding.js';
import { PRIVATE_ATTRIBUTE } from '../../portable/tokens.js';

/** `name` is an id or a class, which a build may have made up. `private` is the value of an attribute such as `data-session`. */
export type TextKind = 'text' | 'selector' | 'name' | 'private';

/** Fields that hold our own vocabulary. Among an element's attributes the same names hold the page's words. */
const OURS = new Set(
  'class outcome by kind doubt reasonKey result remedy action method file type base64 tag role print madeFor test project landmark testIdName of'.split(
    ' ',
  ),
);
const NAMES = new Set(['id', 'for', 'shape', 'icon']);

/** JSON in which every text of the page or the test has been through `change`, and only some pictures are kept. */
export function mapTexts(
  data: unknown,
  change: (text: string, kind: TextKind) => string,
  keeps: (picture: Picture) => boolean,
): string {
  const fields = new WeakMap<object, string>();
  return JSON.stringify(data, function (this: object, key, value: unknown) {
    if (typeof value === 'object' && value !== null) {
      fields.set(value, key);
      return /^(p|recordedP)icture$/.test(key) && !keeps(value as Picture) ? undefined : value;
    }
    if (typeof value !== 'string') return value;
    const holder = fields.get(this);
    if (holder === 'attrs')
      return change(value, PRIVATE_ATTRIBUTE.test(key) ? 'private' : NAMES.has(key) ? 'name' : 'text');
    if (OURS.has(key)) return value;
    if (key === 'selector' || key === 'locator') return change(value, 'selector');
    return change(value, holder === 'classes' || NAMES.has(key) ? 'name' : 'text');
  });
}
