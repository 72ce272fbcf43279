import { expect, test } from 'vitest';
import { isTestId } from '../../src/match/element-record.js';

test.for([
  ['data-testid', true],
  ['data-test-subj', true],
  ['data-qa-selector', true],
  ['data-automation-id', true],
  ['data-id', false],
  ['data-test-score', false],
])('whether %s holds a test id by custom', ([name, holdsOne]) => {
  expect(isTestId(name, { testIdAttributes: [] })).toBe(holdsOne);
});
