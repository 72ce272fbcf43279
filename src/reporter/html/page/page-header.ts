import { plural } from '../../../portable/text.js';
import { keyOfTest } from '../../same-test.js';
import { VERDICTS } from '../../verdicts.js';
import { FAILURES_NAMED, type ReportData } from '../report-data.js';
import { testLine } from './card-details.js';
import { badge } from './card-view.js';
import { type Child, dotted, h, linkTo, list } from './element.js';
import { themeButton } from './theme-button.js';
import { trendChart } from './trend-chart.js';

export function pageHeader(data: ReportData): HTMLElement {
  const { run, repair, cards, trend } = data;
  const { tests, tokens } = run;
  const hasRun = !repair || tests.total > 0;
  const ofRun = dotted(
    `${tests.passed} of ${plural(tests.total, 'test')} passed${tests.healed > 0 ? `, ${tests.healed} with a heal` : ''}`,
    run.mode === 'observe' && 'observe mode',
    run.commit?.slice(0, 7),
    tokens.calls > 0 && plural(tokens.total, 'model token'),
  );
  const tiles = Object.entries(VERDICTS).map(([verdict, name]) => {
    const count = cards.filter((card) => card.verdict === verdict).length;
    const link = { class: `tile ${verdict}`, href: `#verdict=${verdict}` };
    return count > 0 && h('a', link, h('strong', {}, String(count)), ' ', name);
  });
  const event = (name: string, at: string, facts: string): Child =>
    h(
      'p',
      { class: 'muted' },
      `${name} of ${new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}: ${facts}`,
    );
  return h(
    'header',
    {},
    h(
      'div',
      { class: 'title' },
      h(
        'div',
        {},
        h('h1', {}, titleOf(data)),
        hasRun && event('Run', run.startedAt, ofRun),
        repair && event('Repair', repair.at, repair.summary),
      ),
      themeButton(),
    ),
    failures(data),
    h('div', { class: 'tiles' }, tiles, hasRun && trendChart(trend)),
    run.degraded.map(({ part, reason }) =>
      h('p', { class: 'degraded' }, h('strong', {}, `Degraded (${part}): `), reason),
    ),
  );
}

function titleOf({ run: { status, incomplete, tests }, repair, failed }: ReportData): string {
  const count = repair ? failed.length : tests.failed;
  const fail = `${plural(count, 'test')} still ${count === 1 ? 'fails' : 'fail'}`;
  if (repair) return count > 0 ? fail : 'No test fails after the repair';
  const ended = {
    passed: 'The run passed',
    failed: 'The run failed outside its tests',
    timedout: 'The run timed out',
    interrupted: 'The run was interrupted',
  }[status];
  const ending = incomplete ? 'The run is incomplete' : ended;
  if (count === 0) return ending;
  return incomplete || status === 'timedout' || status === 'interrupted' ? `${ending}, and ${fail}` : fail;
}

/** Each failed test, with the verdict and the sentence of the first card that has it: the one on why it fails. */
function failures({ failed, cards }: ReportData): Child {
  const cardOf = new Map(
    cards.toReversed().flatMap((card) => card.tests.map((test) => [keyOfTest(test), card] as const)),
  );
  const rank = new Map(cards.map((card, index) => [card, index]));
  const items = failed
    .flatMap((test) => {
      const card = cardOf.get(keyOfTest(test));
      return card ? { test, card } : [];
    })
    .sort((a, b) => (rank.get(a.card) ?? 0) - (rank.get(b.card) ?? 0))
    .map(({ test, card }) => [badge(card.verdict), ' ', linkTo(card.id, testLine(test)), h('p', {}, card.sentence)]);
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
