import { expect, test } from 'vitest';
import { editIn, findEdit } from '../../src/app-history/find-edit.js';
import { ScratchProject } from '../patch/scratch-project.js';

const diffOf = (removed, added) =>
  `diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -3,${removed.length} +3,${added.length} @@\n${[
    ...removed.map((line) => `-${line}\n`),
    ...added.map((line) => `+${line}\n`),
  ].join('')}`;

test.for([
  ['Cast off', 'Set sail', ['<b>Cast off</b>'], ['<b class="go">Set sail</b>'], true],
  ['Café fermé', "L'étape", ['"a": "Caf\\u00e9 ferm\\u00e9"\r'], ['"a": "L\\\'\\u00e9tape"\r'], true],
  ['Berth … was booked', 'Berth … is yours', ['`Berth ${name} was booked`'], ['`Berth ${name} is yours`'], true],
  ['/port/berths/*', '/port/moorings/*', ["path: '/berths/:id'"], ["path: '/moorings/:id'"], true],
  ['Book berth', 'Book berth now', ["t('Book berth')"], ["t('Book berth now')"], true],
  ['Booked', 'Failed', ["ok ? 'Booked' : 'Failed'"], ["good ? 'Booked' : 'Failed'"], false],
  ['Book', 'Hire', ['Bookmarks'], ['Hired'], false],
  ['Book this berth', 'Hire this berth', ['<b>Book</b>'], ['<b>Hire</b>'], false],
  ['Cast off', 'Set sail', ['Cast off', ...Array(20).fill('a')], [...Array(20).fill('b'), 'x Set sail'], false],
])('%j was replaced with %j by %j → %j: %s', ([before, now, removed, added, isIt]) => {
  expect(editIn(diffOf(removed, added), [before, now]) !== undefined).toBe(isIt);
});

test('an edit is found with its line, before and after it is committed', async () => {
  const catalogue = (text) => ({ 'locales/de.json': `{\n  "title": "Hafen",\n  "leave": "${text}"\n}\n` });
  const project = new ScratchProject(catalogue('Ablegen'));
  project.commit();
  const since = project.git(['rev-parse', 'HEAD']).trim();
  const find = (now) => findEdit(project.root, since, ['Ablegen', now]);
  project.write(catalogue('Leinen los'));
  const edit = { file: 'locales/de.json', line: 3, removed: '"leave": "Ablegen"', added: '"leave": "Leinen los"' };
  expect(await find('Leinen los')).toEqual({ ...edit, commit: 'not committed' });
  project.git(['commit', '-am', 'Reword']);
  expect(await find('Leinen los')).toEqual({ ...edit, commit: expect.stringMatching(/^[\da-f]{7} Reword$/) });
  expect(await find('Anlegen')).toBeUndefined();
});
