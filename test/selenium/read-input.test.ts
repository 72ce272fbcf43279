import { Command } from 'selenium-webdriver/lib/command.js';
import { expect, test } from 'vitest';
import { copiedBy } from '../../src/selenium/steps/read-input.js';

test('only a script that writes the clipboard makes a value of its argument', () => {
  const copied = (script) => copiedBy(new Command('executeScript').setParameters({ script, args: ['Zebediah', 7] }));
  expect(copied('navigator.clipboard.writeText(arguments[0])')).toEqual(['Zebediah']);
  expect(copied('return arguments[0]')).toEqual([]);
});
