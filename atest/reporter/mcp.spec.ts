import { heal, refusal } from '../../test/reporter/samples.js';
import { connectAgent } from '../harness/agent.js';
import { expect, test } from '../harness/fixtures.js';
import { script } from './scripted.js';

test('an agent reads a run, applies its fix and verifies it', async ({ project }) => {
  const { client, call, ask } = await connectAgent(project);
  const { tools } = await client.listTools();
  expect(Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]))).toEqual({
    list_failures: true,
    get_finding: true,
    get_history: true,
    get_fixes: true,
    apply_fixes: false,
    verify_fixes: false,
    wait_for_verify: true,
    stop_verify: false,
    start_repair: false,
    wait_for_repair: true,
    try_locator: true,
    choose_element: false,
    decline_step: false,
    stop_repair: false,
  });
  expect(await call('list_failures')).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('have not run') }],
  });

  script(project, {
    saves: { events: [heal({ picture: { type: 'image/png', base64: 'AAAA' } })] },
    removes: { events: [refusal()], last: 'throw new Error();' },
  });
  project.commit();
  await project.run();
  const { causes, healed } = await ask('list_failures');
  expect(causes.items).toMatchObject([{ summary: '#remove is gone', findings: { total: 1 } }]);
  const [text, image] = (await call('get_finding', { id: healed.items[0].id })).content;
  expect(JSON.parse(text.text).findings).toMatchObject([
    { comparison: { runnerUp: { element: 'button "Cancel"' } }, alternatives: [{ selector: '#save-order' }] },
  ]);
  expect(image).toMatchObject({ type: 'image', data: 'AAAA' });
  expect((await call('get_finding', { id: 'unknown' })).isError).toBe(true);
  expect((await ask('get_history', { limit: 1 })).locators).toMatchObject({ total: 2, items: [{ health: 'failing' }] });

  const [fix] = (await ask('get_fixes')).fixes.items;
  expect([fix.hunk.includes('#save-order'), project.git('status', '--short')]).toEqual([true, '']);
  expect((await ask('apply_fixes', { only: [fix.id] })).applied).toHaveLength(1);
  expect(project.read('pages/cart.ts')).toContain('#save-order');
  expect(await ask('verify_fixes')).toMatchObject({
    state: 'ended',
    verified: [{ id: fix.id }],
    rolledBack: [],
  });
  expect(project.summary().findings[1].state).toBe('verified');
  await client.close();
});
