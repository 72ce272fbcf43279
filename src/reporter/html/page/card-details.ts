import { plural } from '../../../portable/text.js';
import type { DetailedFinding } from '../../detail-findings.js';
import type { Card, ShownTest } from '../report-data.js';
import { type Child, dotted, h, list } from './element.js';

const TESTS_SHOWN = 50; // On a card. The rest are counted.

/** What a card keeps folded: its tests, and the matcher's reasoning. */
export function cardDetails({ edit, tests }: Card, findings: DetailedFinding[]): Child {
  const failing = tests.filter(({ hasFailed }) => hasFailed).length;
  const reach = `${plural(tests.length, 'test')}${failing > 0 ? `, ${failing} still failing` : ''}`;
  const others = edit?.otherUsers?.map(({ file, line }) => `${file}:${line}`) ?? [];
  const titles = tests
    .slice(0, TESTS_SHOWN)
    .map((test) => [test.hasFailed && h('strong', {}, 'Fails: '), testLine(test)]);
  return [
    h(
      'details',
      {},
      h('summary', {}, edit?.scope === 'shared' ? `Shared code, reached by ${reach}` : reach),
      list([...titles, ...(tests.length > TESTS_SHOWN ? [`and ${tests.length - TESTS_SHOWN} more`] : [])]),
      others.length > 0 && h('p', {}, `Also used at ${others.join(', ')}`),
    ),
    findings.length > 0 && h('details', {}, h('summary', {}, 'How it was decided'), findings.map(reasoning)),
  ];
}

export const testLine = ({ title, file, line, project }: ShownTest): Child => [
  title,
  h('span', { class: 'muted' }, ` · ${dotted(`${file}:${line}`, project)}`),
];

function reasoning(finding: DetailedFinding): Child {
  const { id, page, action, outcome, by, chosenByModel, confidence, runs, state, comparison, trail } = finding;
  const { markup, runnerUp } = comparison ?? {};
  const isHeal = outcome === 'healed' || outcome === 'proposed';
  const facts = dotted(
    `Finding ${id}`,
    `${action} on ${page}`,
    isHeal && `decided by ${chosenByModel && by === 'memory' ? 'model, from memory' : by}`,
    isHeal && `${Math.round(confidence * 100)}% sure`,
    outcome === 'healed' && state,
    runs > 1 && `for ${runs} runs`,
  );
  const lines = [
    markup?.recorded && `Before: ${markup.recorded}`,
    markup?.found && `Now: ${markup.found}`,
    isHeal &&
      runnerUp &&
      `Runner-up: ${dotted(runnerUp.element, `score ${runnerUp.score.toFixed(2)}`, runnerUp.rejected)}`,
    ...trail.map(({ remedy, result, why }) => [h('strong', {}, `${remedy} ${result}`), `: ${why}`]),
  ];
  return [h('p', { class: 'muted' }, facts), list(lines.filter(Boolean))];
}
