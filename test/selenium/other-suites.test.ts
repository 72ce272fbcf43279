import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { OtherSuites } from '../../src/reporter/other-suites.js';
import { ScratchProject } from '../patch/scratch-project.js';

test("a Playwright suite and a Selenium suite keep each other's last report, and no older one", () => {
  const { root } = new ScratchProject({ 'a.test.js': '', 'out/notes.txt': 'mine' });
  const folder = `${root}/out`;
  const suites = new OtherSuites(folder);
  const write = (runId) => writeFileSync(`${folder}/events.jsonl`, JSON.stringify({ type: 'run', runId }));
  const kept = () =>
    readdirSync(`${folder}/other-suites`).map((name) => [
      name.split('-')[0],
      JSON.parse(readFileSync(`${folder}/other-suites/${name}/events.jsonl`, 'utf8')).runId,
    ]);

  write(1);
  for (const runId of [2, 3]) {
    suites.makeRoom();
    write(runId);
    suites.label(['a.test.js'], root);
    expect(kept()).toEqual([['playwright', 1]]);
  }
  suites.makeRoomForPlaywright();
  expect(kept()).toEqual([['webdriver', 3]]);
  expect(readdirSync(folder).sort()).toEqual(['notes.txt', 'other-suites']);
});
