import { realpathSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

/** The very copy of a package that this worker of WebdriverIO's uses. */
export async function importBeside<Module>(name: string): Promise<Module> {
  const { resolve } = await import('import-meta-resolve');
  return import(resolve(name, pathToFileURL(realpathSync(process.argv[1] ?? '')).href));
}
