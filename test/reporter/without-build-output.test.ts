import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changesOf, EMPTY_PLAN } from '../../src/patch/fix-plan.js';
import { describeBuildOutput, withoutBuildOutput } from '../../src/reporter/without-build-output.js';
import { ScratchProject } from '../patch/scratch-project.js';

const FILES = {
  '.gitignore': 'build\n*.gen.js\nscratch\n',
  'e2e/build/a.js': '',
  'e2e/b.gen.js': '',
  'build/c.js': '',
  'e2e/lib/d.js': 'run();\r\n//# sourceMappingURL=d.js.map\r\n',
  'e2e/own.js': '',
  'scratch/own.js': '',
};
const fixIn = (file) => ({
  id: file,
  file,
  line: 1,
  hunk: "-find('#a')\n+  find('#b')",
  edits: [],
  tests: [{ id: file }],
});

function planIn(folder, files) {
  const project = new ScratchProject(FILES);
  project.commit();
  return withoutBuildOutput({ ...EMPTY_PLAN, fixes: files.map(fixIn) }, join(project.root, folder));
}

test('a fix in an ignored or a compiled file becomes advice with no edit', async () => {
  const built = ['build/a.js', 'b.gen.js', '../build/c.js', 'lib/d.js'];
  const plan = await planIn('e2e', [...built, 'own.js']);
  expect([changesOf(plan), plan.unrepairedTests]).toEqual([[fixIn('own.js')], built]);
  expect(describeBuildOutput(plan)).toEqual(
    built.map((file) => expect.stringContaining(`${file}:1: It should read: find('#b') It is not patched, because`)),
  );
});

test('a project that is ignored as a whole keeps its fixes', async () => {
  expect((await planIn('scratch', ['own.js'])).fixes).toEqual([fixIn('own.js')]);
});
