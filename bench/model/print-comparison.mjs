import { isTwin } from '../corpus/cases-of.mjs';
import { printTable } from '../corpus/print-table.mjs';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const tokensOf = ({ inputTokens, outputTokens }) => inputTokens + outputTokens;

/** Prints the results of the same cases without and with the model, and what the model cost. */
export function printComparison(without, withModel) {
  const [before, after] = [without, withModel].map(tally);
  const added = after.map((count, column) => count - before[column]).map((count) => (count > 0 ? `+${count}` : count));
  printTable([
    ['', 'targets: right', 'wrong', 'refused', '  twins: refused', 'wrong', '  seconds in steps'],
    ['rules alone', ...before],
    ['with the model', ...after],
    ['the model adds', ...added],
  ]);

  const asked = withModel.filter(({ calls }) => calls.length > 0);
  const heals = asked.filter(({ isModelHeal }) => isModelHeal);
  const requests = asked.flatMap(({ calls }) => calls.map((call) => [call]));
  console.log();
  printTable([
    ['', 'count', 'median tokens', 'median seconds'],
    costs('request', requests),
    costs(
      'question (all requests of a step)',
      asked.map(({ calls }) => calls),
    ),
    costs(
      'model heal',
      heals.map(({ calls }) => calls),
    ),
  ]);

  console.log('\nThe cases are model-labelled. Each was its own run, so the circuit breaker never carried over.');
  for (const reason of new Set(withModel.flatMap(({ degraded }) => degraded))) console.log(`degraded: ${reason}`);
  for (const [how, results] of Object.entries({ 'rules alone': without, 'with the model': withModel })) {
    for (const { id, result, reason } of results)
      if (result === 'wrong') console.log(`wrong, ${how}: ${id}: ${reason}`);
  }
}

function tally(results) {
  const [targets, twins] = [results.filter((result) => !isTwin(result)), results.filter(isTwin)];
  const count = (some) => (wanted) => some.filter(({ result }) => result === wanted).length;
  return [
    ...['right', 'wrong', 'refused'].map(count(targets)),
    ...['refused', 'wrong'].map(count(twins)),
    Math.round(sum(results.map(({ ms }) => ms)) / 1000),
  ];
}

function costs(title, groups) {
  if (groups.length === 0) return [title, 0, '-', '-'];
  const median = (of) => groups.map((calls) => sum(calls.map(of))).sort((a, b) => a - b)[groups.length >> 1];
  return [title, groups.length, median(tokensOf), (median(({ ms }) => ms) / 1000).toFixed(1)];
}
