import { printTable } from '../corpus/print-table.mjs';
import { KINDS } from './generate.mjs';

const BINS = [0, 0.6, 0.7, 0.8, 0.9, 0.95];
const isTwin = ({ id }) => id.endsWith('/twin');

function outcomeOf({ healed, proposed, names }) {
  if (healed) return names === 'other' ? 'wrong' : names;
  return proposed ? 'proposed' : 'refused';
}

const withOutcome = (answers, outcome) => answers.filter((answer) => outcomeOf(answer) === outcome);
const namingIt = (answers) => answers.filter(({ names }) => names !== 'other');

function row(title, answers) {
  const targets = answers.filter(({ mustRefuse }) => !mustRefuse);
  const absent = answers.filter(({ mustRefuse }) => mustRefuse);
  const counts = (some, ...outcomes) => outcomes.map((outcome) => withOutcome(some, outcome).length);
  return [
    title,
    targets.length,
    ...counts(targets, 'right', 'same', 'wrong', 'proposed'),
    `(${namingIt(withOutcome(targets, 'proposed')).length})`,
    ...counts(targets, 'refused'),
    absent.filter(isTwin).length,
    absent.filter((answer) => !isTwin(answer)).length,
    ...counts(absent, 'refused', 'proposed', 'wrong'),
  ];
}

export function printCounts(half, upgrades, answers) {
  const rowsOf = (title, some) => [
    row(title, some),
    ...KINDS.map((kind) =>
      row(
        `  ${kind}`,
        some.filter(({ id }) => id.split('/')[1] === kind),
      ),
    ),
  ];
  const of = (name) => answers.filter(({ id }) => id.startsWith(`${name}/`));
  const ofTargets = ['cases', 'right', 'same', 'wrong', 'proposed', '(right)', 'refused'];
  printTable([
    [`${half} half`, ...ofTargets, '  twins', 'gone', 'refused', 'proposed', 'wrong'],
    ...upgrades.flatMap(({ name, title }) => rowsOf(title, of(name))),
    ...rowsOf('all', answers),
  ]);
}

/** Twins are counted too: whatever is healed or proposed there is not right. */
export function printCalibration(answers) {
  const cells = (some) => [
    some.length,
    some.length ? `${Math.round((100 * namingIt(some).length) / some.length)}%` : '-',
  ];
  const rows = BINS.map((from, at) => {
    const to = BINS[at + 1];
    const inBin = answers.filter(({ confidence }) => confidence >= from && (to === undefined || confidence < to));
    const [heals, proposals] = [inBin.filter(({ healed }) => healed), inBin.filter(({ proposed }) => proposed)];
    return [`${from.toFixed(2)} to ${(to ?? 1).toFixed(2)}`, ...cells(heals), ...cells(proposals)];
  });
  printTable([['confidence', 'heals', 'right', '  proposals', 'right'], ...rows]);
}

export function printMisses(answers) {
  for (const answer of answers) {
    const { id, selector, mustRefuse, names, best, reason } = answer;
    const outcome = outcomeOf(answer);
    if (outcome === (mustRefuse ? 'refused' : 'right')) continue;
    console.log(`${outcome}: ${id}: ${selector}\n    best (${names}): ${best}\n    ${reason}`);
  }
}

export const LEGEND = `same: healed to a label, inner part or tight wrapper of the right control.
(right): the proposals that name the right control.
twins, gone: the target was removed or no longer exists, so refusing is right.
The written cases are model-labelled. The harvested ones are labelled by keys that both releases share.`;
