import { expect, test } from 'vitest';
import { reasonOf } from '../../src/repair/reason-of.js';

test("a test's error is quoted without its secrets", () => {
  expect(reasonOf(['Error: no sign-in with password=Tr0ub4dor\nCall log'])).toBe(
    'Error: no sign-in with password=‹secret›',
  );
});
