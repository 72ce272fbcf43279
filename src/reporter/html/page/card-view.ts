import { plural } from '../../../portable/text.js';
import { describeSuspects } from '../../describe-run.js';
import type { DetailedFinding } from '../../detail-findings.js';
import type { Cause } from '../../summary.js';
import { VERDICTS, type Verdict } from '../../verdicts.js';
import type { Card, CardKind, ReportData, ShownEdit } from '../report-data.js';
import { cardDetails } from './card-details.js';
import { changedLines } from './changed-text.js';
import { type Child, command, dotted, h, linkTo, list } from './element.js';
import { findingView } from './finding-view.js';

const FINDINGS_OPEN = 2; // On a card. The rest unfold.

/** The cards whose replacement `forget` can reject. */
const FORGETTABLE: CardKind[] = ['fix', 'model', 'unpatched', 'lost-edit', 'proposal'];

export const badge = (verdict: Verdict): Child => h('span', { class: `badge ${verdict}` }, VERDICTS[verdict]);

export function cardView(card: Card, { findings: all, run, cards }: ReportData): HTMLElement {
  const { id, kind, verdict, sentence, edit, tests } = card;
  const findings = card.findings.map((index) => all[index] as DetailedFinding);
  const [first] = findings;
  const isInEdit = edit !== undefined && !edit.text && findings.length === 1;
  const views = findings.map((finding) => findingView(finding, isInEdit, sentence));
  const folded = views.slice(FINDINGS_OPEN);
  const cause = run.causes.find(({ key }) => key === card.cause);
  const advice = new Set(findings.slice(0, FINDINGS_OPEN).flatMap(({ explanation }) => explanation?.advice ?? []));
  const related = card.related.length > 0 ? cards.filter((other) => card.related.includes(other.id)) : [];
  return h(
    'article',
    { class: `card ${verdict}`, id: `card-${id}`, tabindex: -1 },
    h(
      'div',
      { class: 'card-head' },
      badge(verdict),
      h('h3', {}, linkTo(id, placeOf(card, all))),
      h('span', { class: 'muted' }, dotted(edit?.repair?.does ?? first?.class, tests.length === 1 && tests[0]?.title)),
      edit && kind !== 'carried' && !edit.repair && tick(edit),
    ),
    sentence && h('p', { class: 'sentence' }, sentence),
    edit && editView(edit),
    views.slice(0, FINDINGS_OPEN),
    folded.length > 0 && h('details', {}, h('summary', {}, plural(folded.length, 'more locator')), folded),
    cause && causeView(cause),
    [...advice].map((text) => h('p', {}, h('strong', {}, 'What to do: '), text)),
    related.length > 0 &&
      h(
        'p',
        {},
        edit ? 'It works only together with' : 'See',
        related.map((other) => [' ', linkTo(other.id, placeOf(other, all))]),
      ),
    findings.some(hidesText) && h('p', { class: 'muted' }, '‹1›, ‹2› and so on stand for values that the test typed.'),
    commandsFor(card, first),
    (findings.length > 0 || tests.length > 1) && cardDetails(card, findings),
  );
}

function placeOf({ edit, findings: [first = -1], place, tests }: Card, all: DetailedFinding[]): string {
  const { file, line } = edit ?? all[first]?.location ?? place ?? tests[0] ?? {};
  return `${file}:${line}`;
}

const hidesText = ({ locator, reason, comparison }: DetailedFinding): boolean =>
  /‹\d/.test(JSON.stringify([locator, reason, comparison?.recordedSketch, comparison?.foundSketch]));

function tick({ id, file, line }: ShownEdit): Child {
  // The browser would put back what was ticked when the page was left, behind the bar's back.
  const box = h('input', {
    type: 'checkbox',
    value: id,
    autocomplete: 'off',
    'aria-label': `Take this edit at ${file}:${line}`,
  });
  return h('label', { class: 'tick' }, box, 'Take this edit');
}

function editView({ text, hunk, brittle, repair }: ShownEdit): Child {
  const { appEdit } = repair ?? {};
  return [
    text && h('p', {}, h('strong', {}, 'Optional: '), text),
    changedLines(hunk),
    brittle && h('p', { class: 'brittle' }, `It may not last: ${brittle}`),
    repair && h('p', {}, repair.proof),
    appEdit && [
      h('p', {}, h('strong', {}, "The app's edit: "), dotted(`${appEdit.file}:${appEdit.line}`, appEdit.commit)),
      changedLines(`-${appEdit.removed}\n+${appEdit.added}`),
    ],
  ];
}

/** What git and the model know. The cause's evidence is in its findings' own reasons. */
function causeView(cause: Cause): Child {
  const { lastGreenCommit, gitNote, modelNote } = cause;
  return [
    list([
      ...(lastGreenCommit ? [`Last green at ${lastGreenCommit.slice(0, 7)}. ${gitNote ?? ''}`] : []),
      ...describeSuspects(cause).map((line) => h('strong', {}, line)),
    ]),
    modelNote && h('p', {}, h('strong', {}, 'The model says: '), modelNote),
  ];
}

function commandsFor({ id, kind, edit }: Card, finding: DetailedFinding | undefined): Child {
  const step = (words: string, args: string): Child => h('p', {}, `${words}: `, command(args));
  if (kind === 'carried') return step('To try it', `verify ${id}`);
  if (kind === 'flaky') return step('To provoke and mend a race', 'repair --flaky');
  if (kind === 'warning') return step('If the change is meant', `accept ${finding?.id}`);
  if (kind === 'forgotten') return step('To allow it again', `forget --undo ${finding?.id}`);
  if (kind === 'unwritten') return step('To accept or reject it, run without --yes', 'repair');
  if (kind === 'written') return undefined;
  return [
    edit && step('To apply it alone', `apply ${id}`),
    FORGETTABLE.includes(kind) &&
      finding?.replacement &&
      step('To reject it for good', `forget ${edit ? id : finding.id}`),
  ];
}
