import type { Picture } from '../../../events/finding.js';
import { plural } from '../../../portable/text.js';
import { TESTS_SHOWN } from '../../thresholds.js';
import type { ShownFinding } from '../report-data.js';
import { type Child, h, list } from './element.js';

const STATES = {
  unconfirmed: 'Its test did not pass, so it is neither remembered nor patched',
  confirmed: 'Its test passed with this heal',
  verified: 'Its fix passed with healing off',
};

export function findingCard(finding: ShownFinding): HTMLElement {
  const { outcome, location, state } = finding;
  const isHeal = outcome === 'healed' || outcome === 'proposed';
  const by = finding.chosenByModel && finding.by === 'memory' ? 'model, remembered' : finding.by;
  return h(
    'article',
    { class: `card ${outcome}`, tabindex: -1 },
    h(
      'div',
      { class: 'card-head' },
      h('span', { class: 'badge' }, outcome),
      finding.proposal && h('span', { class: 'badge' }, 'proposal'),
      h(outcome === 'refused' ? 'h4' : 'h3', {}, `${location.file}:${location.line}`),
      h(
        'span',
        { class: 'muted' },
        [
          finding.class,
          finding.action,
          isHeal && `by ${by}`,
          isHeal && `${Math.round(finding.confidence * 100)}% sure`,
          finding.runs > 1 && `for ${finding.runs} runs`,
        ]
          .filter(Boolean)
          .join(' · '),
      ),
      outcome === 'healed' && h('span', { class: `state ${state}`, title: STATES[state] }, state),
    ),
    change(finding),
    review(finding) ?? h('p', { class: 'reason' }, finding.reason),
    comparison(finding),
    finding.fixes.map(fix),
    finding.advice.map(({ id, text, hunk, file, line }) =>
      h(
        'div',
        { class: 'fix' },
        h('p', {}, h('strong', {}, 'Suggested, not in the patch'), ` · ${file}:${line} · ${text}`),
        hunk && [source(hunk), h('p', {}, 'To accept it: ', h('code', {}, `npx playwright-heal apply ${id}`))],
      ),
    ),
    more(finding),
  );
}

function change({ wordDiff, locator, outcome, suggestion }: ShownFinding): Child {
  const row = (label: string, code: Child): Child => [h('dt', {}, label), h('dd', {}, h('code', {}, code))];
  if (!wordDiff) return locator && h('dl', { class: 'change' }, row('Locator', locator));
  const side = (tag: 'del' | 'ins'): Child =>
    wordDiff
      .filter((part) => !(tag === 'del' ? part.added : part.removed))
      .map(({ value, added, removed }) => (added || removed ? h(tag, {}, value) : value));
  const rows =
    suggestion?.kind === 'expected-text'
      ? [locator && row('Locator', locator), row('Expected', side('del')), row('Actual', side('ins'))]
      : [row('Old', side('del')), row(outcome === 'refused' ? 'Perhaps' : 'New', side('ins'))];
  return h('dl', { class: 'change' }, rows);
}

function review({ proposal }: ShownFinding): Child {
  if (!proposal) return undefined;
  return [
    h('p', { class: 'reason' }, `It is probably ${proposal.candidate}, but ${proposal.why}.`),
    h('p', {}, h('strong', {}, proposal.check)),
  ];
}

function comparison({ comparison, picture, outcome }: ShownFinding): Child {
  if (!comparison && !picture) return undefined;
  const { recorded, recordedPicture, found, evidence = [], runnerUp } = comparison ?? {};
  const pane = (title: string, ...content: Child[]): Child => h('div', {}, h('p', { class: 'label' }, title), content);
  return h(
    'div',
    { class: 'comparison' },
    h(
      'div',
      { class: 'stack' },
      comparison &&
        pane(
          'On the green run',
          h('p', {}, recorded ?? 'There is no record.'),
          image(recordedPicture, 'The element on the green run'),
        ),
      evidence.length > 0 && pane('Evidence', list(evidence)),
      runnerUp &&
        pane(
          outcome === 'refused' ? 'Nearest candidate' : 'Runner-up',
          h(
            'p',
            {},
            runnerUp.element,
            h('span', { class: 'muted' }, ` · score ${runnerUp.score.toFixed(2)} · ${runnerUp.rejected}`),
          ),
        ),
    ),
    (found || picture) &&
      pane('Now', found && h('p', {}, found), image(picture, found ? `Outlined: ${found}` : 'The page at this step')),
  );
}

function image(picture: Picture | undefined, alt: string): Child {
  if (!picture) return undefined;
  const src = `data:${picture.type === 'image/png' ? 'image/png' : 'image/jpeg'};base64,${picture.base64}`;
  const button = h(
    'button',
    { type: 'button', class: 'picture', title: 'Enlarge', 'aria-pressed': 'false' },
    h('img', { src, alt, loading: 'lazy' }),
  );
  button.onclick = () => button.setAttribute('aria-pressed', String(button.getAttribute('aria-pressed') !== 'true'));
  return button;
}

function fix({ file, line, hunk, scope, tests, otherUsers, brittle }: ShownFinding['fixes'][number]): Child {
  const reach = scope === 'local' ? 'local to one test' : `shared, reached by ${plural(tests, 'test')} in this run`;
  const others = otherUsers.map((user) => `${user.file}:${user.line}`);
  return h(
    'div',
    { class: 'fix' },
    h(
      'p',
      {},
      h('strong', {}, 'In the patch'),
      ` · ${file}:${line} · ${reach}`,
      others.length > 0 && ` · also used at ${others.join(', ')}`,
    ),
    source(hunk),
    brittle && h('p', { class: 'brittle' }, `It may not last: ${brittle}`),
  );
}

function source(hunk: string): Child {
  const lines = hunk.split(/\r?\n/).filter((line) => /^[-+ ]/.test(line));
  const kinds: Record<string, string> = { '-': 'removed', '+': 'added' };
  return h(
    'pre',
    {},
    lines.map((line) => h('span', { class: kinds[line.charAt(0)] ?? '' }, `${line}\n`)),
  );
}

function more({ id, outcome, tests, trail, page, state, replacement }: ShownFinding): Child {
  const titles = tests
    .slice(0, TESTS_SHOWN)
    .map(({ title, project, file, line }) => [
      title,
      h('span', { class: 'muted' }, ` · ${file}:${line}${project && ` · ${project}`}`),
    ]);
  const command = (question: string, name: string): Child =>
    h('p', {}, question, h('code', {}, `npx playwright-heal ${name} ${id}`));
  return h(
    'details',
    {},
    h(
      'summary',
      {},
      plural(tests.length, 'test'),
      trail.length > 0 && `, ${plural(trail.length, 'remedy', 'remedies')} considered`,
    ),
    list([...titles, ...(tests.length > TESTS_SHOWN ? [`and ${tests.length - TESTS_SHOWN} more`] : [])]),
    list(trail.map(({ remedy, kind, result, why }) => [h('strong', {}, `${remedy} ${result}`), ` (${kind}): ${why}`])),
    h('p', { class: 'muted' }, `Finding ${id}, on ${page}`),
    outcome === 'healed' &&
      state !== 'unconfirmed' &&
      replacement !== null &&
      command('If this heal is wrong: ', 'forget'),
    outcome === 'warning' && command('If this change is intended: ', 'accept'),
  );
}
