import { resolveSettings } from '../config/resolve-settings.js';
import { packageRootOf } from '../events/package-root.js';
import { runKey } from '../events/run-key.js';
import { RunNotes } from '../events/run-notes.js';
import { stopIfOrphaned } from '../events/stop-if-orphaned.js';
import { RUN_VARIABLE, readRequest } from '../events/test-report.js';
import { firstLineOf } from '../portable/errors.js';
import { beginRun, type FinishRun } from '../webdriver/begin-run.js';
import { place } from '../webdriver/place.js';
import { theWorker } from '../webdriver/running-test.js';
import { warnOnce } from '../webdriver/warn-once.js';
import type { Browser, Config } from './api.js';
import { importBeside } from './import-beside.js';
import { Interceptor } from './interceptor.js';
import { projectsOf } from './projects-of.js';
import { followCucumber } from './runners/cucumber.js';
import type { Follow, Follower, Result } from './runners/follower.js';
import { followJasmine } from './runners/jasmine.js';
import { followMocha } from './runners/mocha.js';
import { WdioSession } from './session.js';
import { type ExpectModule, wrapMatchers } from './wrap-matchers.js';

/** Only the launcher knows all the capabilities, so it names their projects for the workers. */
const PROJECTS_VARIABLE = 'PLAYWRIGHT_HEAL_PROJECTS';

const FOLLOWERS: Record<string, Follow> = {
  mocha: followMocha,
  jasmine: followJasmine,
  cucumber: followCucumber,
};

/** WebdriverIO makes one in its launcher, which writes the report, and one in each worker. */
export class HealService {
  private readonly root: string;
  private finishRun: FinishRun | undefined;
  private follower: Follower | undefined;
  private session: WdioSession | undefined;
  private interceptor: Interceptor | undefined;

  constructor(
    private readonly options: object,
    private readonly capabilities: unknown,
    private readonly config: Config,
  ) {
    this.root = packageRootOf(config.rootDir);
    // Only an error that is thrown here stops a run, and a bad option or variable must.
    resolveSettings(options, this.root);
    if (process.env.WDIO_WORKER_ID) return;
    const lacks =
      whyNotHealed(config, capabilities) ?? (config.framework === 'mocha' ? undefined : `it uses ${config.framework}`);
    if (lacks && readRequest(process.env[RUN_VARIABLE]))
      throw new Error(`playwright-heal cannot rerun this suite, since ${lacks}. Use apply, and run it yourself.`);
  }

  async onPrepare(): Promise<void> {
    const why = whyNotHealed(this.config, this.capabilities);
    if (why) return warnOnce(`nothing is healed in this suite, since ${why}.`);
    // Also in a run that `verify` or `repair` has started.
    runKey();
    process.env[PROJECTS_VARIABLE] = projectsOf(this.capabilities as unknown[]).join();
    if (process.env[RUN_VARIABLE]) stopIfOrphaned();
    else if (!this.config.mochaOpts?.dryRun) this.finishRun = await beginRun(this.root, this.options);
  }

  async onComplete(exitCode: number): Promise<void> {
    // Only Mocha tells which of its tests a filter has left out.
    await this.finishRun?.({
      status: exitCode === 0 ? 'passed' : 'failed',
      isNarrowed: this.config.framework !== 'mocha',
      isMocha: this.config.framework === 'mocha',
    });
  }

  async beforeSession(config: Config, _: unknown, files: string[], workerId: string): Promise<void> {
    const folder = process.env[RUN_VARIABLE];
    if (!folder) return;
    // A spec file that is run again has the same worker id.
    const notes = new RunNotes(folder);
    let fileRetry = 0;
    while (!notes.mark(`${workerId} ${fileRetry}`, 'taken')) fileRetry++;
    // A worker's id starts with the place of its capabilities among the config's.
    const project = process.env[PROJECTS_VARIABLE]?.split(',')[Number.parseInt(workerId, 10)];
    Object.assign(place, { root: this.root, fileRetry, project });
    try {
      wrapMatchers(await importBeside<ExpectModule>('expect-webdriverio'), () => this.interceptor);
      this.follower = await FOLLOWERS[config.framework]?.(config, files);
    } catch (error) {
      warnOnce(`nothing is healed, since WebdriverIO's packages are not as expected: ${firstLineOf(error)}`);
    }
  }

  before(_: unknown, __: unknown, browser: Browser): void {
    if (!this.follower) return;
    this.follower.before?.();
    const settings = theWorker().settingsFor(this.options);
    if (settings.mode === 'off') return;
    this.session = new WdioSession(browser, settings);
    this.interceptor = new Interceptor(this.session);
  }

  onReload(): void {
    this.session?.renew();
  }

  beforeTest(_: unknown, context: object): void {
    this.follower?.beforeTest?.(context);
  }

  async afterTest(_: unknown, __: unknown, result: Result): Promise<void> {
    await this.follower?.afterTest?.(result);
  }

  async afterHook(_: unknown, __: unknown, result: Result): Promise<void> {
    await this.follower?.afterHook?.(result);
  }
}

function whyNotHealed({ runner = 'local', framework, mochaOpts }: Config, capabilities: unknown): string | undefined {
  const isGroup = (each: object): boolean => Object.values(each).some((inner) => Object(inner).capabilities);
  if ([runner].flat()[0] !== 'local') return 'its tests run in the browser';
  if (!Array.isArray(capabilities) || capabilities.some(isGroup)) return 'it is a multiremote one';
  if (mochaOpts?.parallelMode) return 'its tests share a session at the same time';
  return Object.hasOwn(FOLLOWERS, framework) ? undefined : `its framework is ${framework}`;
}
