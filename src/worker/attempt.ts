import { dirname, resolve } from 'node:path';
import { usesModel } from '../config/model-options.js';
import type { Settings } from '../config/schema.js';
import { DETECTORS } from '../detectors/index.js';
import { AppBreaker } from '../engine/app-breaker.js';
import { EarlyHeals } from '../engine/early-heals.js';
import { EffectCheck } from '../engine/effect-check.js';
import { Entries } from '../engine/entries.js';
import { type Awaited, explainEnding } from '../engine/explain-ending.js';
import { KnownHeals } from '../engine/known-heals.js';
import { LeftAlone } from '../engine/left-alone.js';
import { Scrubber } from '../engine/privacy/scrubber.js';
import { TypedValues } from '../engine/privacy/typed-values.js';
import { Records, testKeyOf } from '../engine/records.js';
import { RunLedger } from '../engine/run-ledger.js';
import { safely, type TestContext } from '../engine/step.js';
import { type LoggedStep, StepLog, type StepStart } from '../engine/step-log.js';
import { TestBaseline } from '../engine/test-baseline.js';
import { Timeline } from '../engine/timeline.js';
import { Tries } from '../engine/tries.js';
import { firstLineOf } from '../portable/errors.js';
import { Provocation } from '../provoke/provocation.js';
import type { Host } from './host.js';
import { type Origin, Outbox } from './outbox.js';
import type { StackFrame } from './stack.js';
import { TimesReport } from './times-report.js';
import type { Worker } from './worker.js';

const MOST_SCREENSHOTS = 4; // Keeps a test with many findings from filling the report with screenshots.

/** One attempt of one test: what its steps share in the engine, and the way out for what comes of them. */
export class Attempt {
  readonly outbox: Outbox;
  readonly context: TestContext;
  /** Only in an experiment of `repair`. */
  readonly provocation: Provocation | undefined;
  private readonly times: TimesReport;
  private screenshots = 0;
  /** Its body has passed with no heal, and its baseline has yet to be sent. */
  private isGreen = false;

  constructor(
    private readonly host: Host,
    settings: Settings,
    worker: Worker,
  ) {
    const { id, titlePath, project, dialect, testIdAttributes } = host;
    const { ledger, trial } = worker;
    const testKey = testKeyOf(titlePath);
    const scrubber = new Scrubber(settings, worker.values);
    const typed = new TypedValues(dialect, scrubber, testKey, host.isSetUp ? 'set-up' : 'test');
    const outbox = new Outbox(host, worker.root, settings, typed, testKey);
    const memoryFile = resolve(worker.root, settings.memoryFile);
    const memoryReader = worker.memoryReaderAt(memoryFile);
    const matchSettings = { testIdAttributes, healsRewording: settings.reworded };
    const link = trial?.agent;
    const owner = { project, test: testKey };
    const heals = new KnownHeals(memoryReader, worker.heals, typed, dialect);
    const timeline = new Timeline();
    const baseline = new TestBaseline(timeline, memoryReader, typed, heals, owner);
    this.outbox = outbox;
    this.context = {
      settings,
      detectors: DETECTORS,
      typed,
      memoryReader,
      matchSettings,
      records: new Records(memoryReader, typed, matchSettings, owner, baseline.isUsual),
      timeline,
      steps: new StepLog(timeline, baseline.hide),
      baseline,
      effects: new EffectCheck(),
      heals,
      earlyHeals: new EarlyHeals(),
      entries: new Entries(),
      leftAlone: new LeftAlone(),
      breaker: new AppBreaker(ledger, settings),
      clock: host.clock,
      isDebugged: host.isDebugged,
      seen: new Set(),
      closedLayers: new Set(),
      trial: trial && {
        ...trial,
        skipped: trial.skipped[id] ?? [],
        isFailing: () => outbox.heals.size > 0 || trial.failing.includes(id),
        tell: (guesses) => outbox.send([{ type: 'guesses', guesses: typed.hideIn(guesses) }]),
        tries: new Tries(),
        history: async () => {
          const { openHistory } = await import('../app-history/open-history.js');
          return openHistory(worker.root, new RunLedger(trial.ledgerPath));
        },
        agent:
          link &&
          (async () => {
            const { createAgent } = await import('../model/create-agent.js');
            return createAgent(link, settings, titlePath.join(' › '));
          }),
      },
      mayHeal: ({ selector }) => outbox.heals.has(selector) || outbox.heals.size < settings.maxHeals,
      mayTakeScreenshot: () => settings.pictures !== 'off' && this.screenshots++ < MOST_SCREENSHOTS,
      degraded: (part, error) => outbox.degraded(part, firstLineOf(error)),
      advisor: async () => {
        if (!usesModel(settings)) return undefined;
        const { createAdvisor } = await import('../model/create-advisor.js');
        return createAdvisor({
          settings,
          ledger,
          emit: (event) => outbox.send([event]),
          stateDir: dirname(memoryFile),
        });
      },
    };
    const experiment = worker.experiments?.[id];
    this.provocation = experiment && new Provocation(this.context, experiment, host.timeoutMs);
    const isWanted = host.isRetry || trial !== undefined || experiment !== undefined;
    this.times = new TimesReport(this.context, outbox, host, isWanted);
  }

  /** Notes that the test has called a step. `selector` is empty if it has none. */
  addStep(start: Omit<StepStart, 'describe'>, selector: string, frames: () => StackFrame[]): LoggedStep {
    const { context, outbox, host } = this;
    const describe: StepStart['describe'] = () => ({
      locator: selector && context.typed.hideInSelector(host.dialect.toCode(selector)),
      stack: outbox.toLocations(frames()),
    });
    return context.steps.add({ ...start, describe });
  }

  /** For a test whose body has failed, while its pages are still open. */
  async afterFailure(): Promise<void> {
    await safely(this.context, 'effect', this.context.timeline.look({ isWhole: true }));
    await safely(this.context, 'report', this.times.awaitAnswers());
  }

  /** For a test whose body has passed, while its pages are still open. Gives the error that it must fail with. */
  async afterPass(): Promise<Error | undefined> {
    const { context } = this;
    const { effects, baseline, settings } = context;
    if (effects.hasHeals) return effects.atEnd(context);
    this.isGreen = settings.memory !== 'read-only';
    if (this.isGreen) await safely(context, 'effect', baseline.finish());
    return undefined;
  }

  /** For a test that has failed: looks for a race, or else diagnoses it if no step has. `origin` is where its error points. */
  async explainEnding(awaited: Awaited | undefined, origin: Origin): Promise<void> {
    const { context, outbox } = this;
    const departure = await context.baseline.firstDeparture();
    // `repair` needs the other diagnosis too, in case no wait helps.
    const isExplained = (await this.times.explain(departure)) && !context.trial;
    const diagnosis = !outbox.hasDiagnosed && !isExplained && (await explainEnding(context, departure, awaited));
    if (diagnosis) await outbox.finding(diagnosis, origin);
  }

  /** Lets the run's other tests draw on this one's heals, now that it has passed. */
  confirm(): void {
    const { heals, seen, breaker } = this.context;
    heals.confirm();
    if (seen.size > 0) breaker.note('up');
  }

  /** Sends what waits for the end of the test, when all its typed values are known. */
  flush(): void {
    const { context, outbox } = this;
    context.trial?.tries.end();
    try {
      const records = context.records.made.take();
      const uses = outbox.takeUses();
      const skeletons = context.records.made.skeletons.take();
      const isWanted = records.length + skeletons.length > 0 && context.settings.memory !== 'read-only';
      const baseline = this.isGreen && !context.effects.hasHeals && context.baseline.toEntry(context.steps.bareTimes());
      this.isGreen = false;
      outbox.send([
        ...outbox.takeDetails(context),
        ...(baseline ? [{ type: 'baseline', baseline } as const] : []),
        ...(isWanted ? [{ type: 'records', records, skeletons } as const] : []),
        ...this.times.take(this.provocation?.arrivals),
        ...(uses.length > 0 ? [{ type: 'uses', uses } as const] : []),
      ]);
    } catch (error) {
      context.degraded('report', error);
    }
  }
}
