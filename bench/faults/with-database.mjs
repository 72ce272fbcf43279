import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { install } from '../upgrades/install.mjs';

/** Starts a Python application of the upgrades in a folder of its own. `prepare` may add to the data that each test gets. */
export async function startWithDatabase(upgrade, file, folder, prepare = async () => ({})) {
  mkdirSync(folder, { recursive: true });
  const { origin, stop } = await upgrade.start({ ...install(upgrade, 'new'), folder });
  const database = join(folder, file);
  const prepared = await prepare(origin);
  copyFileSync(database, `${database}.fresh`);
  return { stop, site: { origin, database, ...prepared } };
}

export const restoreDatabase = ({ database }) => copyFileSync(`${database}.fresh`, database);
