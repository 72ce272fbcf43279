import { type Applied, type Detection, type Detector, nameOfTarget, type Situation } from '../engine/detector.js';
import { LIMITS } from '../portable/limits.js';
import { quoted } from '../portable/text.js';
import type { Reason } from '../reasons/reason.js';

const LONGEST_DIFF = 400; // Characters of a text whose differences are shown. No one reads more.

/** The element is the right one, and what it shows is not what the test expects. */
export const assertionDrift: Detector = {
  class: 'assertion-drift',
  async detect(situation) {
    const { step, selector, look, failure, test } = situation;
    if (!step.action.startsWith('to.') || failure.type !== 'timeout' || (selector && look.count === 0))
      return undefined;
    const actual = [failure.received]
      .flat()
      .filter((text) => typeof text === 'string')
      .map(tidy);
    if (!step.expected || actual.length === 0) return otherValue(situation);
    const { whole } = step.expected;
    const expected = step.expected.texts.map(tidy);
    const from = expected.join(' | ');
    const to = actual.join(' | ');
    const isSingle = expected.length === 1 && actual.length === 1 && whole && to !== '';
    const isCutShort = Math.max(from.length, to.length) > LIMITS.quotedName;
    const detection: Detection = {
      problem: `The page shows ${to ? quoted(to) : 'no text'} where the test expects ${quoted(from)}.`,
      evidence: isCutShort ? [`The difference: ${await wordDiff(from, to.slice(0, LONGEST_DIFF))}`] : [],
      remedies: [],
      ...(isSingle && { suggestion: { kind: 'expected-text', from: step.expected.texts[0] ?? from, to } }),
    };
    const fits = (text: string, index: number): boolean => isCosmetic(text, actual[index] ?? '', whole);
    const isAcceptable = expected.length === actual.length && expected.every(fits);
    const outcome = isAcceptable && test.settings.assertions ? failure.accept?.() : undefined;
    if (outcome) {
      const did = `Accepted ${quoted(to, LIMITS.quotedMessage)} for ${quoted(from, LIMITS.quotedMessage)}.`;
      const apply = async (): Promise<Applied> => ({ worked: true, did, outcome });
      return { ...detection, remedies: [{ name: 'accept-text', plan: 'accept the difference as cosmetic', apply }] };
    }
    const why: Reason = { key: isAcceptable ? 'assertions-off' : 'expected-value' };
    const expectation = isSingle ? `expect ${quoted(to, LIMITS.quotedMessage)}` : 'change what the test expects';
    return { ...detection, advice: adviceTo(expectation), withheld: { remedy: 'accept-text', why } };
  },
};

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

const adviceTo = (edit: string): string => `If the page is right, ${edit}. If not, it is a bug in the app.`;

async function otherValue(situation: Situation): Promise<Detection | undefined> {
  const { step, failure, selector, driver } = situation;
  const { action } = step;
  if (!action.startsWith('to.have.') && !action.startsWith('to.contain.')) return undefined;
  const what = action.replace(/^to\.(have|contain)\.|\.array$/g, '').replaceAll('.', ' ');
  // A value, an address or a property may be a secret, so only a count is repeated here.
  const isCount = typeof failure.received === 'number' && what === 'count';
  return {
    problem: isCount
      ? `The page has ${failure.received} of ${driver.dialect.toCode(selector)}, and the test expects another number.`
      : `The ${what} of ${selector ? await nameOfTarget(situation) : 'the page'} is not the expected one.`,
    advice: adviceTo('change what the test expects'),
    remedies: [],
    withheld: { remedy: 'accept-text', why: { key: 'expected-value' } },
  };
}

/** Case, spacing and closing punctuation. A word with a digit in it or before it, such as "5 MB", stays as it is. */
export function isCosmetic(expected: string, actual: string, whole: boolean): boolean {
  const plain = (text: string): string =>
    text
      .replace(/\S*\d\S*(?: \p{L}{1,3}(?!\p{L}))?|(\S+)/gu, (match, word) => (word ? match.toLowerCase() : match))
      .replace(/\s*[.!。！:]+$/, '')
      .replace(/(?<!\d) (?=[^\p{L}\d])|(?<=[^\p{L}\d]) (?!\d)/gu, '');
  const wanted = plain(expected);
  const found = plain(actual);
  if (wanted === '' || whole) return wanted !== '' && wanted === found;
  // Within a longer text, "Saved" must not be found in "Not saved" or "Unsaved", so it has to start a sentence.
  return (
    found.split(/[.!?。]/).some((sentence) => sentence === wanted || sentence.startsWith(`${wanted} `)) ||
    found === wanted
  );
}

async function wordDiff(from: string, to: string): Promise<string> {
  const { diffWordsWithSpace } = await import('diff');
  return diffWordsWithSpace(from, to)
    .map(({ added, removed, value }) => (added ? `{+${value}+}` : removed ? `[-${value}-]` : value))
    .join('');
}
