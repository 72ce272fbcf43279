import { plural } from '../../../portable/text.js';
import { describeSuspects } from '../../describe-run.js';
import type { Cause } from '../../summary.js';
import type { ReportData, ShownFinding } from '../report-data.js';
import { type Child, h, list } from './element.js';
import { findingCard } from './finding-card.js';

export interface FindingList {
  element: HTMLElement;
  /** Shows only the findings that pass, and gives their number. `text` is all that a search may match, in lower case. */
  filter(passes: (finding: ShownFinding, text: string) => boolean): number;
}

const SECTIONS = { warning: 'Warnings', healed: 'Healed', proposed: 'Would have healed' };

/** Refusals first, under their root causes, since they may be real regressions. */
export function findingList({ findings, run }: ReportData): FindingList {
  const causes = new Map(run.causes.map((cause) => [cause.key, cause]));
  const rows = findings.map((finding) => {
    const card = findingCard(finding);
    const cause = causes.get(finding.cause ?? '');
    const words = [
      card.textContent,
      cause?.summary,
      ...(cause?.evidence ?? []),
      ...finding.tests.map(({ title }) => title),
    ];
    return { finding, card, text: words.join('\n').toLowerCase() };
  });
  const cards = (passes: (finding: ShownFinding) => boolean): HTMLElement[] =>
    rows.filter(({ finding }) => passes(finding)).map(({ card }) => card);
  const section = (title: string, content: HTMLElement[]): Child =>
    content.length > 0 && h('section', {}, h('h2', {}, title), content);

  // One finding can fail its tests for several causes. Its card is under the first, and the others point to it.
  const causeGroups = run.causes.map((cause) => {
    const elsewhere = findings.filter(
      (each) => each.cause !== null && each.cause !== cause.key && cause.findings.includes(each.id),
    );
    return {
      cause,
      element: causeGroup(
        cause,
        elsewhere,
        cards((finding) => finding.cause === cause.key),
      ),
    };
  });
  const element = h(
    'div',
    {},
    section(
      'Refused',
      causeGroups.map((group) => group.element),
    ),
    Object.entries(SECTIONS).map(([outcome, title]) =>
      section(
        title,
        cards((finding) => finding.outcome === outcome),
      ),
    ),
  );
  return {
    element,
    filter(passes) {
      for (const { finding, card, text } of rows) card.hidden = !passes(finding, text);
      const shown = rows.filter(({ card }) => !card.hidden).map(({ finding }) => finding);
      const refused = new Set(shown.filter(({ cause }) => cause !== null).map(({ id }) => id));
      for (const group of causeGroups) group.element.hidden = !group.cause.findings.some((id) => refused.has(id));
      for (const part of element.querySelectorAll('section'))
        part.hidden = !part.querySelector('article:not([hidden])');
      return shown.length;
    },
  };
}

function causeGroup(cause: Cause, elsewhere: ShownFinding[], cards: HTMLElement[]): HTMLElement {
  const { summary, tests, evidence, lastGreenCommit, gitNote, modelNote } = cause;
  return h(
    'div',
    { class: 'cause' },
    h('h3', {}, summary, h('span', { class: 'muted' }, ` · ${plural(tests, 'test')}`)),
    list([
      ...evidence,
      ...(lastGreenCommit ? [`Last green at ${lastGreenCommit.slice(0, 7)}. ${gitNote ?? ''}`] : []),
      ...describeSuspects(cause).map((line) => h('strong', {}, line)),
      ...elsewhere.map(({ location }) => `It also fails ${location.file}:${location.line}, shown under another cause.`),
    ]),
    modelNote && h('p', {}, h('strong', {}, 'The model says: '), modelNote),
    cards,
  );
}
