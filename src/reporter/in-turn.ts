import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { unlessThrown } from '../portable/errors.js';
import { hash } from '../portable/text.js';

/** A turn that takes longer is taken to be stuck. */
const WAIT = { tries: 1200, pauseMs: 50 };

/** Does some work on a folder while no other process of this machine does, such as a suite that ends at the same time. */
export async function inTurn<Result>(folder: string, work: () => Result | Promise<Result>): Promise<Result> {
  const lock = join(tmpdir(), `playwright-heal-${hash(folder)}.lock`);
  for (let tries = 0; tries < WAIT.tries && isTaken(lock); tries++) await pause(WAIT.pauseMs);
  try {
    return await work();
  } finally {
    unlessThrown(() => rmSync(lock));
  }
}

/** Takes the lock if it is free. One whose process was killed is freed for the next try. */
function isTaken(lock: string): boolean {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return false;
  } catch (error) {
    const holder = Number(unlessThrown(() => readFileSync(lock, 'utf8')));
    if (holder > 0 && !unlessThrown(() => process.kill(holder, 0))) unlessThrown(() => rmSync(lock));
    return (error as NodeJS.ErrnoException).code === 'EEXIST';
  }
}
