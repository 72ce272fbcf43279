// WebdriverIO suites for the speed benchmark. `plain` has nothing of ours.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, installPackagesOf, onPath } from '../../scripts/setup-tools.mjs';
import { timeProcess } from './workspace.mjs';

/** Gives the function that runs a folder's suite. */
function runnerOf(folder, plain, env) {
  installPackagesOf('atest/wdio');
  symlinkSync(join(checkout, 'atest/wdio/node_modules'), join(folder, 'node_modules'), 'junction');
  const config = join(folder, 'wdio.conf.js');
  if (plain)
    writeFileSync(
      config,
      readFileSync(config, 'utf8').replace(/^import \{ withHeal.*/m, 'const withHeal = (it) => it;'),
    );
  return async () => {
    const result = await timeProcess(folder, env, ['node_modules/@wdio/cli/bin/wdio.js', 'run', 'wdio.conf.js']);
    if (result.code !== 0) throw new Error(`The suite failed in ${folder}.`);
    return result;
  };
}

export function wdioShop(workspace, name, { plain }) {
  cpSync(join(checkout, 'examples/shop'), join(workspace.folder, name), { recursive: true });
  return runnerOf(join(workspace.folder, name, 'wdio'), plain, { CHROMEDRIVER_PATH: onPath('chromedriver') ?? '' });
}

/** The suite of the tests' native app. `port` is Appium's. */
export function nativeSuite(workspace, name, { plain, port }) {
  const folder = join(workspace.folder, name);
  cpSync(join(checkout, 'atest/native/suite'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const app = { APP: join(checkout, 'atest/native/notes.py'), RELEASE: '1', PRESSED: join(folder, 'pressed.log') };
  return runnerOf(folder, plain, { ...app, APPIUM_PORT: port });
}
