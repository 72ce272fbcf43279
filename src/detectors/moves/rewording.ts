import { reportsFailure } from '../../effects/says-the-same.js';
import type { Situation } from '../../engine/detector.js';
import { type MeantChange, meantChange } from '../../engine/meant-change.js';
import type { PageMatch } from '../../locate/match-on-page.js';
import { lineOf, type SeenElement } from '../../match/element-record.js';
import { namesOf } from '../../match/hooks.js';
import { without, wordsOf, wordsOfName } from '../../match/text/words.js';
import { LIMITS } from '../../portable/limits.js';
import { quoted } from '../../portable/text.js';

/** What a test expects and what it would expect now, within the whole texts of then and now. */
export interface Rewording {
  from: string;
  to: string;
  before: string;
  now: string;
}

/** Words that another element had on the green run are that element's, such as the next record's name, unless this one's markup has them. */
export async function judgeRewording(
  { test, record }: Situation,
  { from, to, now }: Rewording,
  match: PageMatch | undefined,
  element: SeenElement | undefined,
): Promise<MeantChange | undefined> {
  const complains = (it: SeenElement | undefined): boolean =>
    it !== undefined &&
    lineOf(it)
      .slice(0, 2)
      .some(({ role, classes }) => role === 'alert' || /error|invalid/i.test(classes.join()));
  const isComplaint = complains(record?.targets[0]) && complains(element) && reportsFailure(from);
  const markup = element ? wordsOfName(namesOf(element).join(' ')) : [];
  const meant = await meantChange(test, { of: 'text', before: from, now: to }, { isComplaint, markup });
  const isItsOwn = without(wordsOf(to), [...wordsOf(from), ...markup]).length === 0 && to.length > from.length;
  return meant?.appEdit || isItsOwn || !match?.question.alignment?.has('old', now) ? meant : undefined;
}

export function acceptRewording({ test }: Situation, meant: MeantChange, { before, now }: Rewording): void {
  test.effects.expect(test, { ...meant, before, now });
}

export const evidenceFor = ({ before, now, appEdit }: MeantChange): string =>
  `${quoted(before, LIMITS.quotedMessage)} is now ${quoted(now, LIMITS.quotedMessage)}: ${appEdit ? "the app's source has that very edit" : 'most of its words have stayed'}.`;
