import type { Screenshot } from '../../events/finding.js';
import { PRIVATE_ATTRIBUTE } from '../../portable/tokens.js';

/**
 * `name` is an id or a class, which a build may have made up. `private` is the value of an attribute such as
 * `data-session`. `address` is the shape of a page's. `source` is looked for in the user's files, or written there.
 */
export type TextKind = 'text' | 'selector' | 'address' | 'name' | 'private' | 'source' | 'fingerprint';

/** Fields that hold our own words and ids. Among an element's attributes the same names hold the page's words. */
const OURS = new Set(
  `class outcome by kind doubt reasonKey result remedy action method gesture place brittle file type base64 tag role
  test project landmark testIdName of lastGreenCommit guess tried drawing colours parts theme noise background`.split(
    /\s+/,
  ),
);
const KINDS = new Map<string, TextKind>(
  Object.entries({
    selector: 'selector locator',
    address: 'page address',
    name: 'id for shape icon classes',
    fingerprint: 'print',
    source: 'staleTokens from to',
  }).flatMap(([kind, fields]) => fields.split(' ').map((field) => [field, kind as TextKind])),
);

/** JSON in which every text of the page or the test has been through `change`, and only some screenshots are kept. */
export function mapTexts(
  data: unknown,
  change: (text: string, kind: TextKind) => string,
  keeps: (screenshot: Screenshot) => boolean,
): string {
  const fields = new WeakMap<object, string>();
  return JSON.stringify(data, function (this: object, key, value: unknown) {
    if (typeof value === 'object' && value !== null) {
      fields.set(value, key);
      return /^(p|recordedP)icture$/.test(key) && !keeps(value as Screenshot) ? undefined : value;
    }
    if (typeof value !== 'string') return value;
    const holder = fields.get(this) ?? '';
    if (holder === 'attrs' || holder === 'attributes')
      return change(value, PRIVATE_ATTRIBUTE.test(key) ? 'private' : KINDS.get(key) === 'name' ? 'name' : 'text');
    const field = Array.isArray(this) ? holder : key;
    return OURS.has(field) || (field === 'id' && 'isHeld' in this) ? value : change(value, KINDS.get(field) ?? 'text');
  });
}
