import { plural } from '../../../portable/text.js';
import type { ReportData, Section, ShownTest } from '../report-data.js';
import { FAILURES_NAMED } from '../report-data.js';
import { testLine } from './card-view.js';
import { type Child, dotted, h, linkTo, list } from './element.js';
import { themeButton } from './theme-button.js';
import { trendChart } from './trend-chart.js';

export function pageHeader(data: ReportData): HTMLElement {
  const { run, cards, trend } = data;
  const { tests, fixes, tokens } = run;
  const facts = dotted(
    'playwright-heal',
    `${tests.passed} of ${plural(tests.total, 'test')} passed${tests.healed > 0 ? `, ${tests.healed} with a heal` : ''}`,
    run.mode === 'observe' && 'observe mode',
    new Date(run.startedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }),
    run.commit?.slice(0, 7),
    tokens.calls > 0 && plural(tokens.total, 'model token'),
  );
  const tile = (section: Section, count: number, one: string, many: string): HTMLElement => {
    const content = [h('strong', {}, String(count)), ' ', count === 1 ? one : many];
    return count > 0
      ? h('a', { class: `tile ${section}`, href: `#section=${section}` }, content)
      : h('div', { class: 'tile' }, content);
  };
  const countOf = (section: Section): number => cards.filter((card) => card.section === section).length;
  const files = ` in ${plural(run.affectedFiles.length, 'file')}`;
  const remedies = cards.filter(({ kind }) => kind === 'remedy').length;
  return h(
    'header',
    {},
    h(
      'div',
      { class: 'title' },
      h('div', {}, h('h1', {}, verdictOf(data)), h('p', { class: 'muted' }, facts)),
      themeButton(),
    ),
    failures(data),
    h(
      'div',
      { class: 'tiles' },
      tile('bugs', countOf('bugs'), 'likely bug', 'likely bugs'),
      tile('review', countOf('review'), 'change to review', 'changes to review'),
      tile('healed', fixes.total, `edit${files}`, `edits${files}`),
      remedies > 0 && tile('healed', remedies, 'obstacle overcome', 'obstacles overcome'),
      trendChart(trend),
    ),
    run.degraded.map(({ part, reason }) =>
      h('p', { class: 'degraded' }, h('strong', {}, `Degraded (${part}): `), reason),
    ),
  );
}

function verdictOf({ run: { status, incomplete, tests } }: ReportData): string {
  const fail = `${plural(tests.failed, 'test')} still ${tests.failed === 1 ? 'fails' : 'fail'}`;
  const ended = {
    passed: 'The run passed',
    failed: 'The run failed outside its tests',
    timedout: 'The run timed out',
    interrupted: 'The run was interrupted',
  }[status];
  const ending = incomplete ? 'The run is incomplete' : ended;
  if (tests.failed === 0) return ending;
  return incomplete || status === 'timedout' || status === 'interrupted' ? `${ending}, and ${fail}` : fail;
}

/** Each failed test, as a link to the first card that has it: the one on why it fails. */
function failures({ failed, cards }: ReportData): Child {
  const keyOf = ({ project, file, title }: ShownTest): string => JSON.stringify([project, file, title]);
  const cardOf = new Map(
    cards.toReversed().flatMap(({ id, tests }) => tests.map((test) => [keyOf(test), id] as const)),
  );
  const items = failed.map((test) => linkTo(cardOf.get(keyOf(test)) ?? '', testLine(test)));
  const more = items.slice(FAILURES_NAMED);
  return (
    items.length > 0 &&
    h(
      'nav',
      { class: 'failures', 'aria-label': 'Failed tests' },
      list(items.slice(0, FAILURES_NAMED)),
      more.length > 0 && h('details', {}, h('summary', {}, plural(more.length, 'more failed test')), list(more)),
    )
  );
}
