import { expect, test } from 'vitest';
import { Deadline } from '../../src/patch/deadline.js';
import { unlessThrown } from '../../src/portable/errors.js';

test.for(
  Object.entries({
    'a loop': () => {
      for (;;);
    },
    'a loop that swallows errors': () => {
      for (;;) unlessThrown(() => JSON.parse('{'));
    },
    'a regular expression': () => /^(a+)+$/.exec(`${'a'.repeat(99)}b`) ?? [],
  }),
)('a deadline stops %s that would never end', ([, work]) => {
  expect(new Deadline(20).run(work)).toBeUndefined();
});

test('work that takes too long by itself leaves time for the rest', () => {
  const deadline = new Deadline(600_000, 500);
  const endless = () => {
    for (;;);
  };
  expect([deadline.run(endless), deadline.msLeft > 0]).toEqual([undefined, true]);
});

test('work in time gives its result or its error, and none is started afterwards', () => {
  expect(new Deadline(600_000).run(() => ['done'])).toEqual(['done']);
  expect(() => new Deadline(600_000).run(() => JSON.parse('{'))).toThrow(SyntaxError);
  expect(new Deadline(0).run(() => expect.unreachable())).toBeUndefined();
});
