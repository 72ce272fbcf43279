import { plural } from '../../../portable/text.js';
import { describeSuspects } from '../../describe-run.js';
import type { DetailedFinding } from '../../detail-findings.js';
import type { Cause } from '../../summary.js';
import type { Card, CardKind, ReportData, ShownTest } from '../report-data.js';
import { changedLines } from './changed-text.js';
import { type Child, command, dotted, h, linkTo, list } from './element.js';
import { findingView } from './finding-view.js';

const TESTS_SHOWN = 50; // On a card. The rest are counted.
const FINDINGS_OPEN = 2; // On a card. The rest unfold.

/** A card's badge, and what it means for the reviewer. */
const KINDS: Record<CardKind, [badge: string, meaning?: string]> = {
  refusal: ['refused'],
  undiagnosed: [
    'no diagnosis',
    "It failed outside any step that is watched, as at a plain expect, or with healing off. The test runner's own report has the error.",
  ],
  flaky: ['flaky'],
  proposal: ['proposal'],
  warning: ['warning'],
  model: ['chosen by the model'],
  forgotten: ['forgotten', 'This heal was marked as wrong. It is out of the patch, and will not be made again.'],
  'lost-edit': ['lost its edit', 'Its edit also served a heal that was forgotten, and has left the patch with it.'],
  unpatched: ['healed, not patched'],
  unconfirmed: ['unconfirmed', 'Its test did not pass, so this heal is neither remembered nor patched.'],
  observed: ['would have healed'],
  carried: [
    'carried rename',
    'Other locators showed this rename. No test reached this one, so it is not in the patch.',
  ],
  fix: ['healed'],
  remedy: ['healed in the run'],
};

export function cardView(card: Card, { findings: all, run }: ReportData): HTMLElement {
  const { id, kind, section, edit, tests, related } = card;
  const findings = card.findings.map((index) => all[index] as DetailedFinding);
  const [first] = findings;
  const [badge, meaning] = KINDS[kind];
  const flake = run.flaky?.[card.flake ?? -1];
  const place = edit ?? first?.location ?? flake?.race?.location ?? tests[0];
  const isInEdit = edit !== undefined && !edit.text && findings.length === 1;
  const views = findings.map((finding) => findingView(finding, isInEdit));
  const folded = views.slice(FINDINGS_OPEN);
  const cause = run.causes.find(({ key }) => key === card.cause);
  return h(
    'article',
    { class: `card ${section}`, id: `card-${id}`, tabindex: -1 },
    h(
      'div',
      { class: 'card-head' },
      h('span', { class: 'badge' }, badge),
      h('h3', {}, linkTo(id, `${place?.file}:${place?.line}`)),
      h('span', { class: 'muted' }, first ? factsOf(first) : tests[0]?.title),
      edit && kind !== 'carried' && tick(card),
    ),
    meaning && h('p', {}, meaning),
    flake && h('p', {}, flake.reason),
    cause && causeView(cause, findings),
    edit && [edit.text && h('p', {}, h('strong', {}, 'Optional: '), edit.text), changedLines(edit.hunk)],
    edit?.brittle && h('p', { class: 'brittle' }, `It may not last: ${edit.brittle}`),
    views.slice(0, FINDINGS_OPEN),
    folded.length > 0 && h('details', {}, h('summary', {}, plural(folded.length, 'more locator')), folded),
    related.length > 0 &&
      h(
        'p',
        {},
        edit ? 'It works only together with' : 'See',
        [...new Set(related)].map((other) => [' ', linkTo(other, other)]),
      ),
    findings.some(hidesText) && h('p', { class: 'muted' }, '‹1›, ‹2› and so on stand for values that the test typed.'),
    nextStep(card, first),
    !['undiagnosed', 'flaky', 'carried'].includes(kind) && details(card, findings),
  );
}

const hidesText = ({ locator, reason, comparison }: DetailedFinding): boolean =>
  /‹\d/.test(JSON.stringify([locator, reason, comparison?.recordedSketch, comparison?.foundSketch]));

function factsOf({
  class: name,
  action,
  outcome,
  by,
  chosenByModel,
  confidence,
  runs,
  state,
}: DetailedFinding): string {
  const isHeal = outcome === 'healed' || outcome === 'proposed';
  return dotted(
    name,
    action,
    isHeal && `by ${chosenByModel && by === 'memory' ? 'model, remembered' : by}`,
    isHeal && `${Math.round(confidence * 100)}% sure`,
    runs > 1 && `for ${runs} runs`,
    state === 'verified' && 'verified with healing off',
  );
}

function tick({ id, edit }: Card): Child {
  const box = h('input', {
    type: 'checkbox',
    value: id,
    'aria-label': `Take this edit at ${edit?.file}:${edit?.line}`,
  });
  box.checked = edit?.isInPatch === true;
  return h('label', { class: 'tick' }, box, 'Take this edit');
}

/** Only what the findings' own reasons do not say. */
function causeView(cause: Cause, findings: DetailedFinding[]): Child {
  const { summary, evidence, lastGreenCommit, gitNote, modelNote } = cause;
  const isNew = (text: string): boolean => !findings.some(({ reason }) => reason.includes(text));
  return [
    (findings.length > 1 || isNew(summary)) && h('p', {}, h('strong', {}, summary)),
    list([
      ...evidence.filter(isNew),
      ...(lastGreenCommit ? [`Last green at ${lastGreenCommit.slice(0, 7)}. ${gitNote ?? ''}`] : []),
      ...describeSuspects(cause).map((line) => h('strong', {}, line)),
    ]),
    modelNote && h('p', {}, h('strong', {}, 'The model says: '), modelNote),
  ];
}

function nextStep({ id, kind, edit }: Card, finding: DetailedFinding | undefined): Child {
  const step = (words: string, args: string): Child => h('p', {}, `${words}: `, command(args));
  if (kind === 'carried') return step('To try it', `verify ${id}`);
  if (kind === 'flaky') return step('To provoke and mend a race', 'repair --flaky');
  if (kind === 'warning') return step('If the change is intended', `accept ${finding?.id}`);
  if (kind === 'forgotten') return step('To allow it again', `forget --undo ${finding?.id}`);
  return edit && step('To apply it alone', `apply ${id}`);
}

export const testLine = ({ title, file, line, project }: ShownTest): Child => [
  title,
  h('span', { class: 'muted' }, ` · ${dotted(`${file}:${line}`, project)}`),
];

function details({ edit, tests }: Card, findings: DetailedFinding[]): Child {
  const failing = tests.filter(({ hasFailed }) => hasFailed).length;
  const reach = `${plural(tests.length, 'test')}${failing > 0 ? `, ${failing} still failing` : ''}`;
  const others = edit?.otherUsers?.map(({ file, line }) => `${file}:${line}`) ?? [];
  const titles = tests
    .slice(0, TESTS_SHOWN)
    .map((test) => [test.hasFailed && h('strong', {}, 'Fails: '), testLine(test)]);
  return h(
    'details',
    {},
    h('summary', {}, edit?.scope === 'shared' ? `Shared code, reached by ${reach}` : reach),
    list([...titles, ...(tests.length > TESTS_SHOWN ? [`and ${tests.length - TESTS_SHOWN} more`] : [])]),
    others.length > 0 && h('p', {}, `Also used at ${others.join(', ')}`),
    findings.map(background),
  );
}

function background({ id, page, outcome, state, forgotten, replacement, comparison, trail }: DetailedFinding): Child {
  const other = outcome !== 'refused' && comparison?.runnerUp;
  const mayForget = outcome === 'healed' && state !== 'unconfirmed' && !forgotten && replacement !== null;
  // Of a single remedy, the card's own text has said all.
  const remedies = trail.length === 1 ? [] : trail;
  return [
    h('p', { class: 'muted' }, `Finding ${id}, on ${page}`),
    other && h('p', {}, `Runner-up: ${dotted(other.element, `score ${other.score.toFixed(2)}`, other.rejected)}`),
    list(
      remedies.map(({ remedy, kind, result, why }) => [h('strong', {}, `${remedy} ${result}`), ` (${kind}): ${why}`]),
    ),
    mayForget && h('p', {}, 'If this heal is wrong: ', command(`forget ${id}`)),
  ];
}
