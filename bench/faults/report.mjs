import { printTable } from '../corpus/print-table.mjs';
import { FAULTS } from './plan-trials.mjs';

const AIMS = { mostFaultsGreen: 0.01, leastRenamesHealed: 0.95 };

const wasTakenBack = ({ diagnosis }) => diagnosis.includes('That is taken back');
const wasHealed = ({ healed }) => healed.length > 0;
const count = (results, test) => results.filter(test).length;

/** Prints the tables, and gives whether the aims are met. */
export function report(results, { cases }) {
  const faults = results.filter(({ fault }) => fault);
  const renames = results.filter(({ fault }) => !fault);
  const apps = [...new Set(results.map(({ app }) => app))];
  const misses = [...faults.filter(({ isGreen }) => isGreen), ...renames.filter(({ isGreen }) => !isGreen)];
  for (const { app, title, step, fault = 'rename', isGreen, diagnosis } of cases ? results : misses)
    console.log(`${isGreen ? 'green' : 'red  '} ${app}/${title}/${step}/${fault}  ${diagnosis}`);

  const faultRow = (name, own) => {
    const red = own.filter(({ isGreen }) => !isGreen);
    const failedLater = count(red, (result) => !wasTakenBack(result) && wasHealed(result));
    const takenBack = count(red, wasTakenBack);
    return [name, own.length, red.length - takenBack - failedLater, takenBack, failedLater, own.length - red.length];
  };
  printTable([
    ['Fault', 'Trials', 'Not healed', 'Taken back', 'Failed later', 'Green'],
    ...FAULTS.map((name) =>
      faultRow(
        name,
        faults.filter(({ fault }) => fault === name),
      ),
    ),
    ...apps.map((name) =>
      faultRow(
        name,
        faults.filter(({ app }) => app === name),
      ),
    ),
    faultRow('All', faults),
  ]);
  const renameRow = (name, own) => [name, own.length, count(own, ({ isGreen }) => isGreen), count(own, wasTakenBack)];
  console.log();
  printTable([
    ['Rename alone', 'Trials', 'Healed', 'Taken back'],
    ...apps.map((name) =>
      renameRow(
        name,
        renames.filter(({ app }) => app === name),
      ),
    ),
    renameRow('All', renames),
  ]);
  return (
    count(faults, ({ isGreen }) => isGreen) <= AIMS.mostFaultsGreen * faults.length &&
    count(renames, ({ isGreen }) => isGreen) >= AIMS.leastRenamesHealed * renames.length &&
    !renames.some(wasTakenBack)
  );
}
