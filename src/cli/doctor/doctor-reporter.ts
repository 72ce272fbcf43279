import { dirname } from 'node:path';
import type { FullConfig, Reporter } from '@playwright/test/reporter';
import { exportedConfig } from '../../fixtures/exported-config.js';
import { inheritOptions } from '../../fixtures/inherit-options.js';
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
    await inheritOptions(this.config);
    // `FullConfig` has only this reporter.
    const { reporter } = await exportedConfig(configFile);
    const uses = projects.map(({ use }) => use);
    const checks = [checkReporter(reporter), ...(await checkProject(dirname(configFile), uses))];
    console.log(`\n${CHECKS_MARK}${JSON.stringify(checks)}`);
  }
}
