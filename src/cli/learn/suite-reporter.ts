import { dirname, resolve } from 'node:path';
import type { FullConfig, FullProject, Reporter, Suite, TestError } from '@playwright/test/reporter';
import { secretVariables } from '../../engine/privacy/secret-variables.js';
import { pathFrom } from '../../events/link.js';
import { inheritOptions } from '../../fixtures/inherit-options.js';
import { readConfiguration } from '../../reporter/read-configuration.js';
import { testIdAttributesIn } from '../../selector/playwright/parse.js';
import { type ListedProject, type Listing, SUITE_MARK } from './list-suite.js';

/** Runs inside `playwright test --list`, and prints what records need to know of the projects and their tests. */
export default class SuiteReporter implements Reporter {
  private readonly listing: Listing = { projects: [], errors: [] };
  private begun: { config: FullConfig; suites: Suite[] } | undefined;

  printsToStdio(): boolean {
    return true;
  }

  onBegin(config: FullConfig, { suites }: Suite): void {
    this.begun = { config, suites };
  }

  onError({ message = 'it gave no reason.' }: TestError): void {
    this.listing.errors.push(message);
  }

  async onEnd(): Promise<void> {
    if (this.begun) {
      const { config, suites } = this.begun;
      await inheritOptions(config);
      this.listing.projects = suites.map((suite) => describe(suite, config));
    }
    console.log(`\n${SUITE_MARK}${JSON.stringify(this.listing)}`);
  }
}

function describe(suite: Suite, { configFile = '', rootDir, projects }: FullConfig): ListedProject {
  const root = dirname(configFile);
  const project = suite.project() as FullProject;
  const { name, testDir, use } = project;
  const settings = readConfiguration([project], root).main;
  const isChromium = (use.browserName ?? use.defaultBrowserType ?? 'chromium') === 'chromium';
  const { executablePath, channel = use.channel } = use.launchOptions ?? {};
  return {
    name,
    testDir,
    memoryFile: resolve(root, settings.memoryFile),
    isReadOnly: settings.memory === 'read-only',
    isSetUp: projects.some(({ dependencies }) => dependencies.includes(name)),
    secrets: Object.fromEntries(
      secretVariables({ ...process.env, ...settings }).map(([name, , whole]) => [name, whole]),
    ),
    testIdAttributes: testIdAttributesIn(use.testIdAttribute ?? 'data-testid'),
    locatesOnlyVisible: (use.locateOnlyVisible ?? use.contextOptions?.locateOnlyVisible) === true,
    ...(isChromium && (executablePath || channel) && { chromium: { executablePath, channel } }),
    tests: suite.allTests().map((test) => ({
      // A worker's path starts at the file, without the root and the project.
      titlePath: test.titlePath().slice(2),
      file: pathFrom(testDir, test.location.file),
      testFile: pathFrom(testDir, resolve(rootDir, test.titlePath()[2] ?? '')),
      line: test.location.line,
      isOptedOut: test.tags.includes('@no-heal'),
    })),
  };
}
