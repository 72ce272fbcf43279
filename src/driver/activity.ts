import type { NetworkActivity, PageErrors } from './capabilities.js';
import type { Driver, PageLocation } from './driver.js';

/** Where the page is, and what it has been doing. */
export interface Activity extends PageLocation, NetworkActivity {
  /** The page has had an uncaught error. */
  hasThrown: boolean;
}

/** To a driver that sees no requests or errors, the page has had none. */
export const activityOf = (driver: Pick<Driver, 'location' | 'network' | 'errors'>): Activity => ({
  ...driver.location(),
  ...(driver.network?.activity() ?? { status: undefined, redirectedFrom: undefined, pending: [], failed: [] }),
  hasThrown: driver.errors?.hasThrown() ?? false,
});

export const errorsOf = async (driver: Driver): Promise<PageErrors> =>
  (await driver.errors?.read()) ?? { uncaught: [], console: [] };
