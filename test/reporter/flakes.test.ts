import { expect } from 'vitest';
import { SUMMARY } from '../../src/reporter/summary.js';
import { afterClick, step } from '../races/times.js';
import { test } from './workspace.js';

const count = step('count', 'read', 50, 60, { stack: [{ file: 'a.spec.ts', line: 7, column: 3 }] });
const answeredAt = (time) => [{ type: 'times', times: afterClick(time, count) }];
const flaky = (title, failedAt) => [
  { title, status: 'failed', events: answeredAt(failedAt) },
  { title, retry: 1, events: answeredAt(20) },
];

test('a test that passes on a retry is compared with its failed attempt', async ({ space }) => {
  const { summary, output } = await space.run([...flaky('counts', 400), ...flaky('guesses', 20)]);
  expect(SUMMARY.safeParse(summary).error).toBeUndefined();
  expect(summary.flaky.map(({ passed, race }) => [passed, race?.ms])).toEqual([
    [true, 340],
    [true, undefined],
  ]);
  expect(output).toBe(`playwright-heal: 0 healed, 0 refused, 2 flaky
  flaky       a.spec.ts:7  counts
              count() was read 340 ms before GET /api/orders answered; on green runs it answered first.
  flaky       a.spec.ts:2  guesses
              It failed and then passed. No step ran ahead of an answer that the passing attempt had first.
Report: heal-report/index.html
To provoke and mend the races:
  npx --no playwright-heal repair --flaky`);
});

test('history ranks the flaky tests, each with its causes', async ({ space }) => {
  await space.run([...flaky('rare', 400), ...flaky('often', 400)]);
  await space.run([{ title: 'rare', events: answeredAt(20) }, ...flaky('often', 20)]);
  await space.run(flaky('often', 900));
  expect((await space.cli('history')).output).toContain(`Flaky tests
  3 of 3 runs  a.spec.ts › often
               2 times: count() races GET /api/orders
               1 time: no race was found
  1 of 2 runs  a.spec.ts › rare
               1 time: count() races GET /api/orders`);
});
