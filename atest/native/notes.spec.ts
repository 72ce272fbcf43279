import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '../harness/fixtures.js';
import { startAppium } from './appium-server.mjs';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

test('a native app is recorded, healed and patched through Appium, and its bugs are refused', { tag: '@long' }, async ({
  wdio,
}) => {
  test.slow();
  cpSync(beside('suite'), wdio.folder, { recursive: true });
  wdio.write({ 'package.json': '{ "type": "module" }', '.gitignore': `${wdio.read('.gitignore')}pressed.log\n` });
  wdio.commit();
  const appium = await startAppium();
  const env = { APPIUM_PORT: appium.port, APP: beside('notes.py'), PRESSED: wdio.path('pressed.log') };
  const run = async (RELEASE, more) => {
    rmSync(env.PRESSED, { force: true });
    const result = await wdio.wdio(['wdio.conf.js'], { env: { ...env, RELEASE, ...more } });
    const sources = appium.takeRequests().filter((request) => request.endsWith('/source')).length;
    return { ...result, sources, pressed: wdio.has('pressed.log') ? wdio.read('pressed.log').trim().split('\n') : [] };
  };

  try {
    const green = await run('1');
    expect([green.code, wdio.summary().findings, wdio.summary().degraded], green.output).toEqual([0, [], []]);
    const warm = await run('1');
    expect([warm.code, warm.sources, warm.pressed], warm.output).toEqual([0, 0, green.pressed]);

    const changed = await run('2');
    const { tests, degraded } = wdio.summary();
    const told = wdio
      .findings()
      .map(({ test, finding }) => [test.title, finding.class, finding.outcome, finding.reason]);
    expect.soft([tests, degraded], changed.output).toEqual([{ total: 7, passed: 3, healed: 3, failed: 4 }, []]);
    expect
      .soft(changed.pressed)
      .toEqual([
        ...['New note', 'Save'],
        ...['Archive', 'Tax return'],
        ...['Settings', 'Not now', 'Back up now'],
        ...['Archive', 'March travel'],
        'Scan a page',
        'Help',
        ...['Archive', 'March shopping'],
      ]);
    expect.soft(told).toEqual([
      ['notes › saves a note', 'locator-drift', 'healed', expect.any(String)],
      ['notes › saves a note', 'locator-drift', 'healed', expect.any(String)],
      ['notes › opens a note in the archive', 'viewport', 'healed', expect.stringMatching(/scroll/i)],
      ['notes › makes a backup', 'overlay', 'healed', expect.stringContaining('Not now')],
      ['notes › deletes a note', 'locator-drift', 'refused', expect.any(String)],
      ['notes › scans a page', 'overlay', 'refused', expect.stringContaining('permission')],
      ['notes › opens the help', 'locator-drift', 'refused', expect.stringContaining('the heading "Archive"')],
      ['notes › an old lease › is in the archive', 'locator-drift', 'refused', expect.any(String)],
    ]);

    const stored = ['.heal', 'heal-report'].flatMap((folder) =>
      readdirSync(wdio.path(folder), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()),
    );
    for (const { parentPath, name } of stored)
      expect.soft(readFileSync(join(parentPath, name), 'latin1'), name).not.toContain('Hidden4711');

    const verified = await wdio.cli(['verify'], { env: { ...env, RELEASE: '2' } });
    expect(verified.code, verified.output).toBe(0);
    expect(wdio.git('diff', '-U0').match(/^\+(?!\+).*/gm)).toEqual([
      "+  await byId('add_note').click();",
      "+  await $('~note-save').click();",
    ]);

    // With no way to stop a write, it presses nothing that a run would not.
    wdio.commit();
    rmSync(env.PRESSED);
    const repair = await wdio.cli(['repair', '--yes'], { env: { ...env, RELEASE: '2' } });
    expect(repair.output).not.toContain('The click on "Archive"');
    expect(new Set(wdio.read('pressed.log').trim().split('\n')), repair.output).toEqual(new Set(changed.pressed));
  } finally {
    appium.stop();
  }
});
