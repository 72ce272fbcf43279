import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FullConfig, Reporter } from '@playwright/test/reporter';
import { checkProject } from './check-project.js';
import { checkReporter } from './check-reporter.js';
import { CHECKS_MARK } from './examine.js';

/** Runs the checks inside Playwright's process, the only place where a model object in the config exists. */
export default class DoctorReporter implements Reporter {
  private config: FullConfig | undefined;

  printsToStdio(): boolean {
    return true;
  }

  onBegin(config: FullConfig): void {
    this.config = config;
  }

  async onEnd(): Promise<void> {
    if (!this.config?.configFile) return;
    const { configFile, projects } = this.config;
    const uses = projects.map(({ use }) => use);
    const checks = [checkReporter(await reportersIn(configFile)), ...(await checkProject(dirname(configFile), uses))];
    console.log(`\n${CHECKS_MARK}${JSON.stringify(checks)}`);
  }
}

/** `FullConfig` has only this reporter, so the config's own list comes from the module that Playwright has loaded. */
async function reportersIn(configFile: string): Promise<unknown> {
  const exported =
    createRequire(configFile).cache[configFile]?.exports ?? (await import(pathToFileURL(configFile).href));
  return (exported.default ?? exported).reporter;
}
