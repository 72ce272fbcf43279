// The dialogs, notices and headings that came. They are known by their words, since a release may rebuild them.
import { gistOfText } from '../../match/text/compare-texts.js';
import { conflictBetween } from '../../match/text/meaning.js';
import { sameText } from '../../match/text/words.js';
import { LIMITS } from '../../portable/limits.js';
import { quoted } from '../../portable/text.js';
import { type Check, type Comparison, type Difference, swapOf } from '../comparison.js';
import { type Fact, type FactKind, factsOf } from '../effect.js';
import { type Noticed, textsOf } from '../observe.js';
import { namesAnItem } from '../paths.js';
import { isAlarming, keepsMostOf, saysTheSame } from '../says-the-same.js';
import { digestOfLine, isOfWords } from '../to-baseline.js';

const SHOWN: FactKind[] = ['dialog', 'notice', 'passing', 'heading'];
const FEW_LINES = 5; // Among more new lines of text, one that speaks of a failure may just be an item's data.

/** Whether the page shows these words or has shown them, in whatever markup. */
function shows(comparison: Comparison, fact: Fact): boolean {
  const { page, now, lines = [] } = comparison;
  const { kind, text } = fact;
  const alike = kind === 'heading' ? page?.headings : textsOf(page?.[kind === 'dialog' ? 'dialogs' : 'notices'] ?? []);
  const isIt = (other: string): boolean => saysTheSame(text, other);
  if (followsItsControl(comparison, fact)) return true;
  if (alike?.some(isIt) || comparison.hasHad([kind], isIt, fact)) return true;
  // In other markup, a mere part of its words is not enough: "Orders" is not the notice "Order saved".
  const isAllOfIt = (other: string): boolean => keepsMostOf(text, other) && isIt(other);
  const digestOf = (line: string): string => digestOfLine(line, (plain) => plain);
  const wasThere = kind === 'heading' && lines.map(digestOf).includes(digestOf(text));
  return wasThere || (now.came ?? lines).some(isAllOfIt) || comparison.hasHad(SHOWN, isAllOfIt, fact);
}

/** Whether it repeated the words of a healed control, and now repeats that control's new words. */
function followsItsControl({ runs, now }: Comparison, { kind, text }: Fact): boolean {
  return [...runs.rewordings].some(
    ([before, after]) =>
      saysTheSame(text, before) &&
      factsOf(now, kind).some((it) => keepsMostOf(it.text, after) && saysTheSame(after, it.text)),
  );
}

/** The share of the lines of words that came on the green run which have come again. */
function shareOfSameLines(comparison: Comparison): number {
  const came = comparison.digestsOf(comparison.now.came);
  const recorded = comparison.before.came?.filter(isOfWords) ?? [];
  return recorded.filter((line) => came.has(line)).length / Math.max(1, recorded.length);
}

/** A rebuilt dialog may have lost its title, or call its subject by another word. An item of the page is no such word. */
function isRebuilt(comparison: Comparison, lost: Fact, other: Fact | undefined): boolean {
  const share = shareOfSameLines(comparison);
  if (!other) return share > 0.5;
  const [verb, ...subject] = gistOfText(lost.text);
  const isAnItem = comparison.lines?.some((line) => sameText(line, subject.join(' '))) !== false;
  return share >= 0.5 && verb === gistOfText(other.text)[0] && !conflictBetween(lost.text, other.text) && !isAnItem;
}

/** Whether the green run may have shown these words too, in markup that did not say what they are. */
function mayHaveCome({ before, now, runs }: Comparison, text: string): boolean {
  if (!before.came || !now.came || before.came.length >= LIMITS.changedLines) return true;
  const recorded = runs.baseline.flatMap(({ came = [] }) => came);
  const parts = now.came.filter((line) => /\p{L}/u.test(line) && text.includes(line));
  return [text, ...parts].some((line) => recorded.includes(digestOfLine(line, runs.hide)));
}

/** Those that have come besides the recorded ones. */
const addedAmong = (comparison: Comparison, kind: FactKind): Noticed[] =>
  comparison
    .added(kind, saysTheSame, SHOWN)
    .filter(({ text, isStanding }) => !isStanding && !mayHaveCome(comparison, text))
    .slice(comparison.expected(kind).filter((fact) => followsItsControl(comparison, fact)).length);

const nameOf = ({ kind, text }: Fact): string => `the ${kind} ${quoted(text, LIMITS.quotedMessage)}`;

function differenceOf({ step }: Comparison, lost: Fact | undefined, added: Fact | undefined): Difference | undefined {
  const before = lost && nameOf(lost);
  const mayPass = lost !== undefined;
  if (added) {
    const reason = { key: 'other-shown', step, recorded: before, now: nameOf(added) } as const;
    return { answer: 'different', reason, mayPass, swap: swapOf('text', lost?.text, added.text) };
  }
  return before ? { answer: 'worse', reason: { key: 'not-shown', step, recorded: before }, mayPass } : undefined;
}

/** A toast may be marked up as a dialog around a notice. It is judged once, by all of its words. */
const isToast = (effect: { facts: Fact[] }, { text }: Fact): boolean =>
  factsOf(effect, 'notice').some((notice) => notice.text.startsWith(`${text} `));

export const dialogs: Check = (comparison) => {
  if (!comparison.page) return undefined;
  const { before, now } = comparison;
  const lost = comparison.missing('dialog', (fact) => isToast(before, fact) || shows(comparison, fact));
  const others = comparison.unknown('dialog', saysTheSame, SHOWN).filter((fact) => !isToast(now, fact));
  if (lost) return isRebuilt(comparison, lost, others[0]) ? undefined : differenceOf(comparison, lost, others[0]);
  // An offer or a banner may come by a timer, just while the test is typing.
  const hasOpened = now.action.isClick || factsOf(now, 'change').some(({ text }) => text === 'reaction');
  const added = hasOpened ? addedAmong(comparison, 'dialog').find((fact) => !isToast(now, fact)) : undefined;
  return differenceOf(comparison, undefined, added);
};

export const closedDialogs: Check = (comparison) => {
  const { page, now, step } = comparison;
  const stays = ({ text }: Fact): boolean =>
    page?.dialogs.some((dialog) => saysTheSame(text, dialog.text)) === true && factsOf(now, 'closed').length === 0;
  const open = comparison.expected('closed').find(stays);
  return open && { answer: 'worse', reason: { key: 'dialog-stays', step, recorded: open.text }, mayPass: true };
};

export const notices: Check = (comparison) => {
  if (!comparison.page) return undefined;
  const lost = comparison.missing('notice', (fact) => shows(comparison, fact));
  const others = comparison.unknown('notice', saysTheSame, SHOWN);
  if (lost) return differenceOf(comparison, lost, others[0] ?? alarmingLine(comparison));
  const alarm = others.find(({ text, isError }) => isError || isAlarming(text));
  const [added] = addedAmong(comparison, 'notice');
  return differenceOf(comparison, undefined, alarm ?? added ?? alarmingLine(comparison));
};

/** A new line of plain text that reports a failure. */
function alarmingLine(comparison: Comparison): Fact | undefined {
  const { came = [] } = comparison.now;
  const hasHadRemedy = comparison.now.facts.some(({ isOurs }) => isOurs);
  const isAlarm = (line: string): boolean => !mayHaveCome(comparison, line) && isAlarming(line);
  const text = came.length <= FEW_LINES && !hasHadRemedy && came.find(isAlarm);
  return text ? { kind: 'notice', text } : undefined;
}

/** One of the headings that came must come again, unless the page is an item's, which they then name. */
export const headings: Check = (comparison) => {
  const expected = comparison.expected('heading');
  const isOfAnItem = factsOf(comparison.before, 'address').some(({ text }) => namesAnItem(text));
  if (!comparison.page || isOfAnItem || expected.some((fact) => shows(comparison, fact))) return undefined;
  const [added] = factsOf(comparison.now, 'heading');
  if (expected.length === 0 || (!added && shareOfSameLines(comparison) > 0.5)) return undefined;
  return differenceOf(comparison, expected[0], added);
};
