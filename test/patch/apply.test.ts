import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { showChange } from '../../src/cli/show-change.js';
import { toPatch } from '../../src/patch/to-patch.js';
import { applyFixes } from '../../src/repair/write/apply-fixes.js';
import { writeAll } from '../../src/repair/write/write-all.js';
import { ScratchProject, SPEC, sideOf, spec } from './scratch-project.js';

const UI = 'page objects/ü.ts';
const FILES = {
  [SPEC]: spec(
    `import { SAVE } from './${UI}';`,
    "await page.click('#«old¦new»-a');\nawait page.click('#«old¦new»-b');\nawait page.click(SAVE);",
  ),
  [UI]: "export const SAVE = '#«old¦new»';\n",
};
const [BEFORE, AFTER] = [sideOf(FILES, 1), sideOf(FILES, 2)];

async function afterRun() {
  const project = new ScratchProject(BEFORE);
  project.commit();
  const plan = await project.plan();
  const apply = (options) => applyFixes({ root: project.root, reportDir: project.reportDir, ...options });
  const sources = () => ({ [SPEC]: project.read(SPEC), [UI]: project.read(UI) });
  return { project, plan, apply, sources };
}

test('fixes can be taken in several goes, and then the patch is still whole', async () => {
  const { project, plan, apply, sources } = await afterRun();
  const patch = toPatch(plan, project.root);
  await apply({ only: [`./${SPEC}:5`] });
  expect(sources()).toEqual({ ...BEFORE, [SPEC]: BEFORE[SPEC].replace('old-b', 'new-b') });
  expect(await apply()).toMatchObject({ applied: { length: 2 }, alreadyApplied: { length: 1 } });
  expect(await apply()).toMatchObject({ applied: [], alreadyApplied: { length: 3 } });
  expect(sources()).toEqual(AFTER);
  expect(toPatch(plan, project.root)).toBe(patch);
});

test.for([
  [
    'changed since the run',
    (project) => project.write({ [UI]: `// Note\n${BEFORE[UI]}` }),
    `${UI} has changed since the run. Run the tests again.`,
  ],
  [
    'is not committed',
    (project) => {
      project.git(['rm', '--cached', UI]);
      project.git(['commit', '-m', 'Forget it']);
    },
    `${UI} has uncommitted changes. Commit them first, or pass --allow-dirty.`,
  ],
  ['is gone', (project) => rmSync(join(project.root, UI)), `${UI} no longer exists. Run the tests again.`],
  [
    'has become a link into node_modules',
    ({ root }) => {
      mkdirSync(join(root, 'node_modules'));
      renameSync(join(root, 'page objects'), join(root, 'node_modules/kit'));
      symlinkSync(join(root, 'node_modules/kit'), join(root, 'page objects'), 'junction');
    },
    `${UI} is outside the repository or in node_modules.`,
  ],
])('no file is written if one %s', async ([, spoil, message]) => {
  const { project, apply } = await afterRun();
  spoil(project);
  await expect(apply()).rejects.toThrow(`nothing was changed:\n  ${message}`);
  expect(project.read(SPEC)).toBe(BEFORE[SPEC]);
});

const toCrlf = (files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replaceAll('\n', '\r\n')]));

test('a report made with LF applies, in several goes, where git checks out CRLF', async () => {
  const { project, apply, sources } = await afterRun();
  project.git(['config', 'core.autocrlf', 'true']);
  project.write(toCrlf(BEFORE));
  await apply({ only: [`${SPEC}:5`] });
  expect(await apply()).toMatchObject({ applied: { length: 2 }, alreadyApplied: { length: 1 } });
  expect(sources()).toEqual(toCrlf(AFTER));
});

test('a report made with CRLF applies to files with LF', async () => {
  const project = new ScratchProject(toCrlf(BEFORE));
  await project.plan();
  project.write(BEFORE);
  project.commit();
  await applyFixes({ root: project.root, reportDir: project.reportDir });
  expect([project.read(SPEC), project.read(UI)]).toEqual([AFTER[SPEC], AFTER[UI]]);
});

test('no file is written where git refuses to say whether it is committed', async () => {
  const { apply, sources } = await afterRun();
  // Git's own switch for this, with no safe.directory of the machine to overrule it.
  const env = {
    GIT_TEST_ASSUME_DIFFERENT_OWNER: '1',
    GIT_CONFIG_GLOBAL: '',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_COUNT: '0',
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  await expect(apply()).rejects.toThrow(/may have uncommitted changes, and git cannot tell \(.*dubious ownership/);
  expect(sources()).toEqual(BEFORE);
  await apply({ allowDirty: true });
  expect(sources()).toEqual(AFTER);
});

test('a file that is edited while the question is open is not overwritten', async () => {
  const { project, apply } = await afterRun();
  const confirm = async () => {
    project.write({ [UI]: 'export const SAVE = 1;' });
    return true;
  };
  await expect(apply({ confirm })).rejects.toThrow('has changed since the run');
  expect([project.read(SPEC), project.read(UI)]).toEqual([BEFORE[SPEC], 'export const SAVE = 1;']);
});

test('the journal that an earlier version left when it was killed reverts nothing', async () => {
  const { project, apply, sources } = await afterRun();
  const writes = Object.keys(FILES).map((file) => ({
    path: join(project.root, file),
    before: BEFORE[file],
    after: AFTER[file],
  }));
  project.write({ ...AFTER, 'heal-report/unfinished-edits.json': JSON.stringify({ writes }) });
  project.commit();
  await apply({ confirm: async () => false });
  expect(sources()).toEqual(AFTER);
});

test('no file is written if the last one cannot be', () => {
  const project = new ScratchProject(BEFORE);
  const write = (file, before) => ({ path: join(project.root, file), before, after: 'Edited' });
  const writes = [write(UI, BEFORE[UI]), write('new.ts'), write('no-folder/new.ts')];
  expect(() => writeAll(writes)).toThrow(`nothing was changed, because ${writes[2].path} cannot be written: ENOENT`);
  expect([project.read(UI), existsSync(writes[1].path)]).toEqual([BEFORE[UI], false]);
});

test.for([
  ['{"version":1', 'is damaged. Run the tests again to write a new one.'],
  ['{"version":1,"fixes":[{}]}', 'is damaged. Run the tests again to write a new one.'],
  ['{"version":99}', 'was written by a newer playwright-heal. Upgrade, or run the tests again.'],
])('the plan %s is refused', async ([text, message]) => {
  const { project, apply } = await afterRun();
  project.write({ 'heal-report/fixes.json': text });
  await expect(apply()).rejects.toThrow(message);
});

test('a name that picks nothing lists the fixes', async () => {
  const { plan, apply } = await afterRun();
  const listed = plan.fixes.map(({ id, file, line }) => `\n  ${id}  ${file}:${line}`).join('');
  await expect(apply({ only: ['typo'] })).rejects.toThrow(`no fix is called "typo". The last run has:${listed}`);
});

test('a fix is shown as a word diff, in colour or with marks', async () => {
  const { plan } = await afterRun();
  const fix = { ...plan.fixes.at(-1), otherUsers: [{ file: 'b.ts', line: 2 }], brittle: 'a\u001b[2J position' };
  expect(showChange(fix, false).split('\n')).toEqual([
    `${UI}:1 (${fix.id}, shared, 1 test)`,
    "  export const SAVE = '#[-old-]{+new+}';",
    '  Also used at b.ts:2',
    '  Brittle: a[2J position',
  ]);
  expect(showChange(fix, true)).toContain('\u001b[32mnew\u001b[39m');
});
