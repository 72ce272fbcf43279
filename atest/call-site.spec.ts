// What the stacks of a real run show, after an `await` and on later attempts. No browser is needed for that.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { readCallSite } from '../src/fixtures/intercept/user-frames.js';
import { markStack, STEP_DEPTH } from '../src/worker/stack.js';

let stacks = [];
let failures = 0;

/** Stands for a step, which fails the first time. */
function step() {
  stacks.push(markStack(STEP_DEPTH));
  return failures-- > 0 ? Promise.reject(new Error('Not yet')) : Promise.resolve(1);
}

async function later() {
  await sleep(1);
  await step();
}

async function retry(work, attempts = 3) {
  for (let attempt = 1; attempt <= attempts; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (attempt === attempts) throw error;
      await sleep(attempt);
    }
  }
}

async function firstOf(works) {
  let last;
  for (const work of works) {
    try {
      return await work();
    } catch (error) {
      last = error;
    }
  }
  throw last;
}

const form = { save: async () => await later() };
const never = () => expect(later).not.toPass();

const CASES = {
  thrown: {
    poll: async () => {
      failures = 0;
      await expect.poll(later).toBeUndefined();
    },
  },
  retried: {
    'toPass, inline': async () => await expect(() => step()).toPass(),
    'toPass, by name': async () => await expect(later).toPass({ timeout: 5000 }),
    'toPass, in a page object': async () => await expect(() => form.save()).toPass(),
    'toPass, around a test.step': async () => await expect(async () => await test.step('a', later)).toPass(),
    'a wrapper': async () => await retry(later),
  },
  handled: {
    'not.toPass': async () => await expect(later).not.toPass(),
    'not.toPass, out of sight': async () => await never(),
    'toPass, caught': async () => await expect(later).toPass().catch(String),
    'toPass, with a catch inside': async () => await expect(async () => await later().catch(String)).toPass(),
    rejects: async () => await expect(later).rejects.toThrow(),
    'other things in turn': async () => await firstOf([later, form.save]),
  },
};

for (const [fate, cases] of Object.entries(CASES)) {
  for (const [name, run] of Object.entries(cases)) {
    test(`a step is ${fate}: ${name}`, async () => {
      [stacks, failures] = [[], 1];
      await run();
      expect(stacks).not.toEqual([]);
      for (const stack of stacks)
        expect(await readCallSite(stack)).toMatchObject({ handled: fate === 'handled', retried: fate === 'retried' });
    });
  }
}
