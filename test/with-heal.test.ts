import { afterEach, expect, test, vi } from 'vitest';
import { withHeal } from '../src/config.js';
import { takeKeptReporter } from '../src/fixtures/added-reporter.js';

const OURS = [expect.stringMatching(/reporter\.js$/)];
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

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

test("the options join the config's, which is not changed", () => {
  const config = { use: { baseURL: '/', heal: { early: false, mode: 'off' } } };
  const copy = structuredClone(config);
  expect({ ...withHeal(config, { mode: 'on', early: undefined, reportDir: 'out' }) }).toEqual({
    use: { baseURL: '/', heal: { early: false, mode: 'on', reportDir: 'out' } },
    reporter: [expect.anything(), OURS],
  });
  expect(config).toEqual(copy);
});

test.for(['given', 'exported'])('a later change to the %s config counts', (which) => {
  const given = { testDir: 'all', use: {}, reporter: [['list']] };
  const exported = withHeal(given, { mode: 'observe' });
  const config = { given, exported }[which];
  config.testDir = 'smoke';
  config.retries = 2;
  config.use.baseURL = '/';
  config.reporter.unshift(['html']);
  const use = { baseURL: '/', heal: { mode: 'observe' } };
  expect({ ...exported }).toEqual({ testDir: 'smoke', retries: 2, use, reporter: [['html'], ['list'], OURS] });
  config.reporter = 'junit';
  config.use = { locale: 'de' };
  expect({ ...exported }).toMatchObject({ use: { locale: 'de', heal: use.heal }, reporter: [['junit'], OURS] });
});

test.for([
  ['a promise', Promise.resolve({ reporter: 'html' })],
  ["another config's module", { default: { reporter: 'html' } }],
  ['frozen', Object.freeze({ reporter: 'html' })],
])('the config may be %s', async ([, config]) => {
  expect({ ...(await withHeal(config)) }).toEqual({ reporter: [['html'], OURS] });
});

test.for([
  ['test --reporter=line', { isAdded: true, inConfig: true }],
  ['test --reporter blob --reporter dot,html', { isAdded: true, inConfig: true }],
  ['test', { inConfig: true }],
  ['test --reporter=', { inConfig: true }],
  ['test --list --reporter=json', { inConfig: true }],
  ['test --shard=1/2 --reporter=dot,blob', { inConfig: true }],
  ['merge-reports --reporter=html blobs', { inConfig: true }],
  ['test --reporter=line,playwright-heal/reporter', { isAdded: false }],
  ['test --add-reporter=playwright-heal/reporter', { isAdded: false }],
  ['test --reporter=list,/x/playwright-heal/dist/step-reporter.js', { isAdded: false }],
])('"playwright %s" gets our reporter at most once, with its gate', ([command, { isAdded, inConfig = false }]) => {
  for (const name of ['PW_TEST_REPORTER', 'PLAYWRIGHT_HEAL_REPORTER']) vi.stubEnv(name, undefined);
  vi.spyOn(process, 'argv', 'get').mockReturnValue(['node', 'playwright', ...command.split(' ')]);
  const options = { gate: { maxHeals: 1 } };
  const config = withHeal({ reporter: [['playwright-heal/reporter', options]] });
  const lengths = [config.reporter.length, config.reporter.length];
  expect(lengths).toEqual([Number(inConfig), Number(inConfig)]);
  expect(process.env.PW_TEST_REPORTER).toEqual(isAdded ? OURS[0] : undefined);
  expect(takeKeptReporter()).toEqual(isAdded === undefined ? undefined : { pid: process.pid, isAdded, options });
  expect(process.env.PW_TEST_REPORTER).toBeUndefined();
});

test('an argument of the wrong kind is named', async () => {
  await expect(withHeal(Promise.resolve(3))).rejects.toThrow(
    /the first argument of withHeal is 3.*a Playwright config/s,
  );
  expect(() => withHeal({}, 'off')).toThrow(
    "playwright-heal: the second argument of withHeal is 'off', but it must be an object, such as { mode: 'off' }.",
  );
});
