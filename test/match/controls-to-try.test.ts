import { expect, test } from 'vitest';
import { captionOf, nextControls } from '../../src/match/next-controls.js';
import { waysAmong } from '../../src/match/ways.js';

let refs = 0;
const markup = (role) => ({ ref: ++refs, tag: 'div', role, attrs: {}, classes: [] });
const element = (role, name, { context, ...more } = {}) => ({
  ...{ ...markup(role), kind: 'control', name, text: name, label: '', host: 0, lineage: [markup('')] },
  ...{ visible: true, enabled: true, context: { heading: '', dialog: '', landmark: 'main', ...context }, ...more },
});
const menu = (name, more) => element('button', name, { attrs: { 'aria-haspopup': 'menu' }, ...more });
const link = (name, href) => element('link', name, { attrs: { href } });
const waysTo = (target, ...page) =>
  waysAmong(page, { words: target.name, target }).map(({ element: { name } }) => name);

test('ways with a word of the goal come first, and then those in its part of the page', () => {
  const inNav = { context: { landmark: 'nav' } };
  const page = [element('tab', 'Tides'), menu('Account', inNav), link('Harbour rules', '/rules')];
  expect(waysTo(element('button', 'Leave harbour', inNav), ...page)).toEqual(['Harbour rules', 'Account', 'Tides']);
});

test('the words of a tab only name a section, and those of a link may act', () => {
  const page = [element('tab', 'Post office'), link('Post it', '/post'), link('Bye', '/logout')];
  expect(waysTo(element('button', 'Pump'), ...page)).toEqual(['Post office']);
});

test('a plain button in a navigation is a tab only beside another', () => {
  const bar = { context: { landmark: 'nav' }, lineage: [markup('')] };
  const lone = element('button', 'Collapse', { context: { landmark: 'nav' } });
  const page = [lone, element('button', 'Deck', bar), element('button', 'Hold', bar)];
  expect(waysTo(element('button', 'Pump'), ...page)).toEqual(['Deck', 'Hold']);
});

test("no way leads from a table's row to what was outside, or from the page into a dialog", () => {
  const inDialog = { context: { dialog: 'Engine' } };
  const page = [menu('Of a row', { lineage: [markup('row')] }), menu('Of the page'), menu('Of the dialog', inDialog)];
  expect(waysTo(element('button', 'Pump'), ...page)).toEqual(['Of the page', 'Of the dialog']);
  expect(waysTo(element('button', 'Pump', inDialog), ...page)).toEqual(['Of the dialog']);
});

function nextAfter(acted, ...controls) {
  const record = { targets: [acted], known: [], skeleton: () => [] };
  return nextControls({ acted, before: [acted], now: [acted, ...controls], record, goal: '' }).map(captionOf);
}

test('of the buttons of a new dialog, none that turns the action down, repeats it after a failure or has no name is tried', () => {
  const inside = { lineage: [markup('dialog')] };
  const buttons = ['Not yet', 'Cancel', 'Try again', '', 'Sail now'].map((name) => element('button', name, inside));
  expect(nextAfter(element('button', 'Set sail'), ...buttons)).toEqual(['Sail now']);
});

test("of the new buttons in a row, one that opens it is tried, and none that only shares a word with the row's data", () => {
  const inRow = { lineage: [markup('listitem')] };
  const icon = element('button', '', { ...inRow, testIdName: 'data-testid', attrs: { 'data-testid': 'open-log' } });
  const row = element('', 'Engine test', { ...inRow, kind: 'content' });
  expect(nextAfter(row, element('button', 'Run this test once more', inRow), icon)).toEqual(['open log']);
});
