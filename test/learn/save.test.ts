import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openMemoryReader } from '../../src/memory/open-memory-reader.js';
import { RunChanges } from '../../src/memory/run-changes.js';
import { saveLearnt } from '../../src/memory/save-learnt.js';
import { saveRun } from '../../src/memory/save-run.js';

const key = { project: '', selector: '#save', page: '/', test: 'a', use: 0 };

function changesOf(body, ...uses) {
  const changes = new RunChanges();
  for (const use of uses) changes.addRecord({ ...key, use, shape: '#save', print: body, body });
  return changes;
}

test("a learnt record fills a gap, and takes a live one's place only when told to", () => {
  const folder = mkdtempSync(join(tmpdir(), 'playwright-heal-learn-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'memory.sqlite');
  const stored = () => {
    const memoryReader = openMemoryReader(file, expect.unreachable);
    const records = memoryReader.recordsOf(key).map(({ body, commit }) => `${body} ${commit}`);
    memoryReader.close();
    return records;
  };
  const startedAt = new Date().toISOString();
  const run = {
    runId: '1',
    startedAt,
    commit: 'abc',
    status: 'passed',
    whole: true,
    tests: 1,
    findings: [],
    flakes: [],
  };
  saveRun(file, changesOf('live', 0), run);

  expect(saveLearnt(file, changesOf('learnt', 0, 1), false)).toBe(1);
  expect(stored()).toEqual(['live abc', 'learnt abc']);
  expect(saveLearnt(file, changesOf('again', 0, 1), true)).toBe(2);
  expect(stored()).toEqual(['again abc', 'again abc']);
});
