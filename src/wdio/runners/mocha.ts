import { followSuite, reportUnrun } from '../../mocha/follow-suite.js';
import { MochaClock } from '../../mocha/mocha-clock.js';
import { numberDuplicateTitles, type Runner, type Suite, testsIn } from '../../mocha/runnable.js';
import { RunningTest } from '../../webdriver/running-test.js';
import type { Config } from '../api.js';
import { importBeside } from '../import-beside.js';
import type { Follower } from './follower.js';

interface Mocha {
  suite: Suite;
  options: { grep?: RegExp; invert?: boolean; globalSetup?: unknown[] };
  globalSetup(functions: unknown[]): void;
}

/** What runs the spec files of one worker. It has loaded them before there is a session. */
interface Adapter {
  _mocha: Mocha;
  _specLoadError?: Error;
  hasTests(): boolean;
}

/** WebdriverIO's limit of time cannot be moved once a test has started. */
class FixedClock extends MochaClock {
  override extend(): void {}
}

/** WebdriverIO's own hooks cannot fail a test, and know nothing of those that do not run. So Mocha itself is followed. */
export async function followMocha(config: Config): Promise<Follower> {
  const { default: factory } = await importBeside<{ default: { init(...args: unknown[]): Promise<Adapter> } }>(
    '@wdio/mocha-framework',
  );
  const { init } = factory;
  factory.init = async (...args) => {
    const adapter = await init(...args);
    const { _mocha: mocha, _specLoadError: error } = adapter;
    numberDuplicateTitles(mocha.suite);
    if (!config.mochaOpts?.dryRun || error) mocha.globalSetup([follow, ...(mocha.options.globalSetup ?? [])]);
    else {
      // A list needs no session.
      list(mocha);
      adapter.hasTests = () => false;
    }
    return adapter;
  };
  return {
    afterTest({ error }) {
      const running = RunningTest.current();
      if (running) running.softFailure = error;
    },
  };
}

function follow(this: Runner): void {
  const [sample] = testsIn(this.suite);
  if (sample) followSuite(sample, new FixedClock());
  this.on('pending', reportUnrun);
  // That it runs is what ends the last test.
  this.suite.afterAll(() => {});
}

function list({ suite, options: { grep = /.*/, invert } }: Mocha): void {
  if (suite.hasOnly()) suite.filterOnly();
  for (const test of testsIn(suite)) if (grep.test(test.titlePath().join(' ')) !== Boolean(invert)) reportUnrun(test);
}
