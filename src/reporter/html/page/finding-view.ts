import type { EffectChange } from '../../../events/finding.js';
import type { DetailedFinding } from '../../detail-findings.js';
import { beforeAndAfter } from './before-and-after.js';
import { bothSides } from './changed-text.js';
import { type Child, h, list } from './element.js';

/**
 * What happened to one locator. `isInEdit` says that the card's diff shows the locator already, and `said` is the
 * card's own sentence.
 */
export function findingView(finding: DetailedFinding, isInEdit: boolean, said: string | undefined): Child {
  const { effects } = finding;
  const byHand = finding.advice.filter(({ hunk }) => !hunk);
  const lines = linesOf(finding).filter((line) => !said?.includes(line));
  return h(
    'div',
    { class: 'finding' },
    !isInEdit && change(finding),
    lines.map((line) => h('p', { class: 'reason' }, line)),
    effects && effectsView(effects),
    beforeAndAfter(finding),
    byHand.map(({ file, line, text }) => h('p', {}, h('strong', {}, `To do at ${file}:${line}: `), text)),
  );
}

function change({ locator, replacement, outcome, suggestion }: DetailedFinding): Child {
  const rows: [string, Child][] = [];
  if (suggestion?.kind === 'expected-text') {
    const [expected, actual] = bothSides(suggestion.from, suggestion.to);
    rows.push(['Locator', locator], ['Expected', expected], ['Actual', actual]);
  } else if (replacement === null) rows.push(['Locator', locator]);
  else {
    const [old, now] = bothSides(locator, replacement);
    rows.push(['Old', old], [outcome === 'refused' ? 'Tried' : 'New', now]);
  }
  const shown = rows
    .filter(([, code]) => code)
    .map(([label, code]) => [h('dt', {}, label), h('dd', {}, h('code', {}, code))]);
  return shown.length > 0 && h('dl', { class: 'change' }, shown);
}

/** The reason of a new locator only repeats both locators before its evidence. */
function linesOf({ explanation, reason, replacement, outcome, comparison, effect }: DetailedFinding): string[] {
  if (explanation) return [explanation.change, ...explanation.evidence];
  const evidence = comparison?.evidence.filter((line) => line !== effect) ?? [];
  const isRelocated = outcome === 'healed' && replacement !== null && evidence.length > 0;
  return [isRelocated ? `Evidence: ${evidence.join(', ')}.` : reason, ...(effect ? [`Effect: ${effect}.`] : [])];
}

function effectsView({ step, before, now }: EffectChange): Child {
  const side = (when: string, own: string[], other: string[], tag: 'del' | 'ins'): Child =>
    h(
      'div',
      {},
      h('p', { class: 'label' }, when),
      h('p', {}, `After ${step}, the app${own.length > 0 ? '' : ' did nothing.'}`),
      list(own.map((line) => (other.includes(line) ? line : h(tag, {}, line)))),
    );
  return h(
    'div',
    { class: 'comparison effects' },
    side('Green run', before, now, 'del'),
    side('This run', now, before, 'ins'),
  );
}
