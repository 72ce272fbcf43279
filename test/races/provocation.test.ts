// The script comes first, since it fakes the clock.
import '../engine/script.js';

import { expect, test } from 'vitest';
import { Provocation } from '../../src/provoke/provocation.js';
import { Script, sleep } from '../engine/script.js';

test('what an answer brings is seen, even if the page is slow to be read', async () => {
  const script = new Script();
  const request = { id: 'boats', line: 'GET /boats' };
  script.test.steps.requests = () => [request];
  const answerOnRelease = async (guard) => {
    await guard({ type: 'fetch', method: 'GET', url: 'http://localhost/boats' }, true);
    request.answeredAt = script.now();
    await script.show('li');
  };
  const driver = {
    ...script.driver,
    requests: { guard: (guard) => void answerOnRelease(guard) },
    snapshot: () => sleep(500),
  };
  const experiment = { delayed: 'all', spareMs: 0, holds: [{ step: 'count', request: 'boats' }] };
  const provocation = new Provocation(script.test, experiment, 5000);

  await script.finish(provocation.beforeStep({ id: 'count' }, driver, 'li').then(() => true));
  expect(provocation.arrivals).toEqual({ count: [{ of: 'step', isList: false }] });
});
