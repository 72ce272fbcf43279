import type { Situation } from '../engine/detector.js';
import { editBehind } from '../engine/meant-change.js';
import type { AppEdit } from '../events/finding.js';
import { type SeenElement, testIdOf, titleOf } from '../match/element-record.js';
import { isStable } from '../match/text/words.js';

const LIMIT_MS = 20_000; // For the searches of one element, in a large repository.

/** In a run of `repair`: the edit of the app that has replaced the words or the hook in a locator with this element's. */
export async function editOfElement(
  { test, record, clock, step }: Situation,
  element: SeenElement,
): Promise<AppEdit | undefined> {
  if (!test.trial || !record) return undefined;
  const namesOf = (it: SeenElement, other: SeenElement): string[] => {
    const ownClass = it.classes.find((name) => !other.classes.includes(name));
    const hooks = [testIdOf(it), it.attrs.id, ownClass].map((hook = '') => (isStable(hook) ? hook : ''));
    return [titleOf(it), it.attrs.placeholder ?? '', ...hooks, it.attrs.href ?? ''];
  };
  const [recorded] = record.targets;
  const current = namesOf(element, recorded);
  return clock.aside(LIMIT_MS, async () => {
    for (const [at, before] of namesOf(recorded, element).entries()) {
      const now = current[at];
      const isAsked = step.selector.toLowerCase().includes(before.toLowerCase());
      const edit = before && now && before !== now && isAsked && (await editBehind(test, { of: 'text', before, now }));
      if (edit) return edit;
    }
    return undefined;
  });
}
