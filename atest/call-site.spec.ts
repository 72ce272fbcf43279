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

async function quietly(work) {
  try {
    await work();
  } catch {}
}

async function tidily(work) {
  let failure;
  try {
    await work();
  } catch (error) {
    failure = error;
  }
  await sleep(1);
  if (failure) throw failure;
}

const ignore = () => {};
const ignoring = (promise) => promise.catch(ignore);
const form = { save: async () => await later() };
const steps = { step };
const never = () => expect(later).not.toPass();

const CASES = {
  thrown: {
    poll: async () => {
      failures = 0;
      await expect.poll(later).toBeUndefined();
    },
    'gathered and asserted': async () => {
      failures = 0;
      const errors = [];
      await step().catch((error) => {
        errors.push(error);
      });
      expect(errors).toEqual([]);
    },
    'thrown later by a wrapper': async () => {
      failures = 0;
      await tidily(later);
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
    'the second function of then': async () =>
      await step().then(
        () => true,
        () => false,
      ),
    'caught in a later statement': async () => {
      const tried = step();
      await tried.catch(ignore);
    },
    'assigned in a block, and caught': async () => {
      let tried;
      if (failures > 0) tried = step();
      await tried.catch(ignore);
    },
    'kept in a field': async () => {
      const held = {};
      held.tried = step();
      await held.tried.catch(ignore);
    },
    allSettled: async () => await Promise.allSettled([step()]),
    'allSettled, over a map': async () => await Promise.allSettled([1].map(() => step())),
    'allSettled, over a list that was gathered': async () => {
      const all = [];
      all.push(step());
      await Promise.allSettled(all);
    },
    'a wrapper that catches': async () => await quietly(later),
    'a promise given to a wrapper': async () => await ignoring(step()),
    'caught after an optional call': async () => await steps?.step().catch(ignore),
    'caught around a test.step': async () => {
      try {
        await test.step('a', async () => {
          await step();
        });
      } catch {}
    },
    'caught around Promise.all': async () => {
      try {
        await Promise.all([sleep(1), step()]);
      } catch {}
    },
    'a return in finally': async () => {
      try {
        await step();
      } finally {
        // biome-ignore lint/correctness/noUnsafeFinally: swallowing the failure is the case.
        return;
      }
    },
    'an error that is kept, and cleared': async () => {
      let failure;
      try {
        await step();
      } catch (error) {
        failure = error;
      }
      if (stacks.length > 0) failure = undefined;
      if (failure) throw failure;
    },
    'gathered, with one error allowed': async () => {
      const errors = [];
      await step().catch((error) => {
        errors.push(error);
      });
      expect(errors.length).toBeLessThan(2);
    },
    'other arguments in turn': async () => {
      let last;
      for (const selector of ['#book', '#back']) {
        try {
          return await step(selector);
        } catch (error) {
          last = error;
        }
      }
      throw last;
    },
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
