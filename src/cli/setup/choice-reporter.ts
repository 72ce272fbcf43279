import { inspect } from 'node:util';
import type { FullConfig, Reporter } from '@playwright/test/reporter';
import { CHOICE_MARK, type Choice } from './check-wrapped.js';

/** Others, such as `outputDir` or a port in `use`, may differ from one load to the next. */
const CHOOSING = [
  'testDir',
  'testMatch',
  'testIgnore',
  'grep',
  'grepInvert',
  'repeatEach',
  'dependencies',
  'teardown',
] as const;

/** Runs inside `playwright test --list`, and prints the settings that decide which tests run. */
export default class ChoiceReporter implements Reporter {
  printsToStdio(): boolean {
    return true;
  }

  onBegin({ projects, shard }: FullConfig): void {
    const show = (value: unknown): string => inspect(value, { breakLength: Infinity, maxArrayLength: null });
    const choice: Choice = { projects: show(projects.map(({ name }) => name)), shard: show(shard) };
    for (const key of CHOOSING) choice[key] = projects.map((project) => show(project[key])).join(', ');
    console.log(`\n${CHOICE_MARK}${JSON.stringify(choice)}`);
  }
}
