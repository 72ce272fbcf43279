import { fileURLToPath } from 'node:url';
import { endMarked, markTest } from '../../webdriver/marked-test.js';
import { type Named, reportTest, titlePathOf } from '../../webdriver/report-test.js';
import type { RunningTest } from '../../webdriver/running-test.js';
import { importBeside } from '../import-beside.js';
import type { Follow } from './follower.js';

interface Child {
  rule?: { children: Child[] };
  scenario?: { id: string; name: string; examples: { tableBody: { id: string }[] }[] };
}

/** What Cucumber tells a hook of its scenario. */
interface HookArgument {
  gherkinDocument: { uri: string; feature: { name: string; children: Child[] } };
  pickle: { id: string; name: string; astNodeIds: string[]; tags: { name: string }[] };
  result?: { status: string; message?: string };
}

type AddHook = (hook: (told: HookArgument) => unknown) => void;

/** Follows each scenario with the suite's own `Before` and `After` hooks. */
export const followCucumber: Follow = async (config) => {
  const { Before, After } = await importBeside<Record<'Before' | 'After', AddHook>>('@wdio/cucumber-framework');
  const starts = new Map<string, number>();
  let running: RunningTest | undefined;
  // WebdriverIO does not report a hook whose name starts like those of its own.
  process.once('playwright-heal:support', () => {
    Before(function wdioHookStartHealing(told) {
      const test = named(told);
      const retry = starts.get(told.pickle.id) ?? 0;
      starts.set(told.pickle.id, retry + 1);
      const optOut = told.pickle.tags.map(({ name }) => name).filter((name) => name === '@no-heal');
      running = markTest(test, { isRetry: retry > 0, titlePath: [...titlePathOf(test), ...optOut] });
    });
    After(async function wdioHookEndHealing(told) {
      const { status, message } = told.result ?? {};
      const parts = running && !running.hasEnded ? [running] : [];
      const late = parts[0] && (await endMarked(parts[0], status === 'PASSED', { message }));
      const outcome = status === 'SKIPPED' ? 'skipped' : status === 'PASSED' && !late ? 'passed' : 'failed';
      reportTest(named(told), { outcome, retry: (starts.get(told.pickle.id) ?? 1) - 1 }, parts);
      if (late) throw late;
    });
  });
  const support = fileURLToPath(new URL('cucumber-support.js', import.meta.url));
  // The first of these is loaded before the suite's own hooks, so that ours start first and end last.
  config.cucumberOpts = { ...config.cucumberOpts, require: [support, ...(config.cucumberOpts?.require ?? [])] };
  return {};
};

const scenariosIn = (children: Child[]): NonNullable<Child['scenario']>[] =>
  children.flatMap(({ rule, scenario }) => (rule ? scenariosIn(rule.children) : (scenario ?? [])));

/** The rows of an outline, and scenarios that have one name, are numbered as they are written. */
function named({ gherkinDocument: { uri, feature }, pickle }: HookArgument): Named {
  const scenarios = scenariosIn(feature.children);
  const own = scenarios.find(({ id }) => id === pickle.astNodeIds[0]);
  const ids = scenarios
    .filter(({ name }) => name === own?.name)
    .flatMap(({ id, examples }) => (examples.length > 0 ? examples.flatMap(({ tableBody }) => tableBody) : { id }));
  const number = ids.findIndex(({ id }) => id === pickle.astNodeIds.at(-1)) + 1;
  return { file: uri, titles: [feature.name, own?.name ?? pickle.name], number };
}
