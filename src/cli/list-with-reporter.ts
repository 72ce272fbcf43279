import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

/**
 * Only Playwright can load a config as a run would, so it is asked to list no tests with one reporter, and none of the
 * user's starts. Gives all that it printed.
 */
export function listWithReporter(
  configFile: string,
  reporter: string,
  options: { env?: NodeJS.ProcessEnv; timeout?: number } = {},
): Promise<string> {
  const cli = createRequire(configFile).resolve('@playwright/test/cli');
  const list = ['test', '--config', configFile, '--list', '--pass-with-no-tests', '--no-deps'];
  const args = [cli, ...list, `--reporter=${reporter}`, 'no-test-file-has-this-name'];
  return new Promise((done) => {
    execFile(process.execPath, args, { cwd: dirname(configFile), ...options }, (_, stdout, stderr) =>
      done(stripVTControlCharacters(`${stdout}\n${stderr}`)),
    );
  });
}
