import { printTable } from '../corpus/print-table.mjs';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const tokensOf = ({ inputTokens, outputTokens }) => inputTokens + outputTokens;

/** Prints what the rules heal alone and with the model, and what the model cost. */
export function printComparison(cases) {
  const groups = [...new Set(cases.map(({ group }) => group))];
  printTable([
    ['', 'to heal', 'rules', 'with model', 'wrong', '  to refuse', 'wrong: rules', 'with model'],
    ...groups.map((name) =>
      tally(
        name,
        cases.filter(({ group }) => group === name),
      ),
    ),
    tally('all', cases),
  ]);
  const asked = cases.filter(({ calls }) => calls.length > 0);
  console.log();
  printTable([
    ['', 'count', 'median tokens', 'median seconds'],
    costs(
      'request',
      asked.flatMap(({ calls }) => calls.map((call) => ({ calls: [call] }))),
    ),
    costs('step', asked),
    costs(
      'healed step',
      asked.filter(({ result }) => result !== 'refused'),
    ),
  ]);
  console.log('\nA step that was the first to need the canaries includes them. The wordings are model-labelled.');
}

function tally(title, cases) {
  const [targets, others] = [cases.filter(({ expected }) => expected), cases.filter(({ expected }) => !expected)];
  const count = (some, by, wanted) => some.filter((next) => next[by] === wanted).length;
  return [
    title,
    ...[
      targets.length,
      count(targets, 'byRules', 'right'),
      count(targets, 'result', 'right'),
      count(targets, 'result', 'wrong'),
    ],
    ...[others.length, count(others, 'byRules', 'wrong'), count(others, 'result', 'wrong')],
  ];
}

function costs(title, steps) {
  if (steps.length === 0) return [title, 0, '-', '-'];
  const median = (of) => steps.map(({ calls }) => sum(calls.map(of))).sort((a, b) => a - b)[steps.length >> 1];
  return [title, steps.length, median(tokensOf), (median(({ ms }) => ms) / 1000).toFixed(1)];
}

export function printMisses(cases) {
  for (const { id, expected, result, reason = 'The rules healed it.' } of cases) {
    if (result !== (expected ? 'right' : 'refused')) console.log(`${result}: ${id}: ${reason}`);
  }
}
