import { afterEach, expect, test, vi } from 'vitest';
import { withHeal } from '../src/config.js';

const OURS = [expect.stringMatching(/reporter\.js$/)];
afterEach(() => vi.unstubAllEnvs());

test.for([
  ['', undefined, [['list'], OURS]],
  ['1', undefined, [['dot'], OURS]],
  ['', 'html', [['html'], OURS]],
  ['', [['junit', { outputFile: 'a.xml' }]], [['junit', { outputFile: 'a.xml' }], OURS]],
  ['', [['playwright-heal/reporter', { gate: {} }]], [['playwright-heal/reporter', { gate: {} }]]],
])('with CI=%j, the reporters %j keep their place, and ours is there once', ([ci, reporter, expected]) => {
  vi.stubEnv('CI', ci);
  expect(withHeal(withHeal({ reporter })).reporter).toEqual(expected);
});

test('the options reach every project, under its own, and the given config is not changed', () => {
  const config = {
    use: { baseURL: '/', heal: { early: false, mode: 'off' } },
    projects: [{ name: 'a' }, { name: 'b', use: { heal: { mode: 'observe' } } }],
  };
  const copy = structuredClone(config);
  expect(withHeal(config, { mode: 'on', reportDir: 'out' })).toMatchObject({
    use: { baseURL: '/', heal: { early: false, mode: 'on', reportDir: 'out' } },
    projects: [{ name: 'a' }, { name: 'b', use: { heal: { mode: 'observe', reportDir: 'out' } } }],
  });
  expect(config).toEqual(copy);
});

test('an argument of the wrong kind is named', () => {
  expect(() => withHeal(Promise.resolve({}))).toThrow(
    /the first argument of withHeal is Promise.*a Playwright config/s,
  );
  expect(() => withHeal({}, 'off')).toThrow(
    "playwright-heal: the second argument of withHeal is 'off', but it must be an object, such as { mode: 'off' }.",
  );
});
