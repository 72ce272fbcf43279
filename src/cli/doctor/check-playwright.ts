import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { unlessThrown } from '../../portable/errors.js';
import { type Check, verdictsOn } from './check.js';

const { ok, problem } = verdictsOn('playwright');
const MANIFEST = '@playwright/test/package.json';
const OLDEST = '1.59';

export function checkPlaywright(root: string): Check {
  const fromProject = createRequire(join(root, 'package.json'));
  const theirs = locate(fromProject);
  if (!theirs) return problem('@playwright/test is not installed.', 'Run "npm install --save-dev @playwright/test".');
  const { version } = fromProject(theirs) as { version: string };
  if (version.localeCompare(OLDEST, 'en', { numeric: true }) < 0)
    return problem(
      `Version ${version} is installed, and playwright-heal needs ${OLDEST} or later.`,
      'Run "npm install --save-dev @playwright/test@latest".',
    );
  const ours = locate(createRequire(import.meta.url));
  if (ours === theirs) return ok(`Version ${version}, on Node ${process.versions.node}.`);
  return problem(
    `The project uses ${dirname(theirs)}, but playwright-heal finds ${ours ? dirname(ours) : 'none'}. Playwright cannot be loaded twice.`,
    'Install playwright-heal in the project from a git URL or a tarball, not as a link, and run "npm dedupe".',
  );
}

const locate = (require: NodeJS.Require): string | undefined => unlessThrown(() => require.resolve(MANIFEST));
