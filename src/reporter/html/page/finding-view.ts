import type { DetailedFinding } from '../../detail-findings.js';
import { beforeAndAfter } from './before-and-after.js';
import { bothSides } from './changed-text.js';
import { type Child, h } from './element.js';

/** What happened to one locator. `isInEdit` says that the card's diff shows the locator already. */
export function findingView(finding: DetailedFinding, isInEdit: boolean): Child {
  const byHand = finding.advice.filter(({ hunk }) => !hunk);
  return h(
    'div',
    { class: 'finding' },
    !isInEdit && change(finding),
    h('p', { class: 'reason' }, explanationOf(finding)),
    finding.proposal && h('p', {}, h('strong', {}, finding.proposal.check)),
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
    rows.push(['Old', old], [outcome === 'refused' ? 'Perhaps' : 'New', now]);
  }
  const shown = rows
    .filter(([, code]) => code)
    .map(([label, code]) => [h('dt', {}, label), h('dd', {}, h('code', {}, code))]);
  return shown.length > 0 && h('dl', { class: 'change' }, shown);
}

/** A reason is written to stand alone in a terminal. Here the locator and the elements are shown beside it. */
function explanationOf({ reason, locator, replacement, comparison, proposal, outcome }: DetailedFinding): string {
  if (proposal && outcome === 'refused') return `It is probably the same element, but ${proposal.why}.`;
  const repeats: [string | undefined | null, string, string][] = [
    [replacement, `${locator} is now ${replacement}: `, 'Evidence: '],
    [comparison?.recorded, ` On the green run it found ${comparison?.recorded}.`, ''],
    [comparison?.recorded, `it found ${comparison?.recorded}`, 'it found the one shown as before'],
    [comparison?.found, `finds ${comparison?.found}`, 'finds the element shown'],
  ];
  const brief = repeats.reduce((text, [isShown, long, short]) => (isShown ? text.replace(long, short) : text), reason);
  return locator && brief.startsWith(`${locator} `) ? `It${brief.slice(locator.length)}` : brief;
}
