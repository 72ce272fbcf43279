/**
 * Only Playwright can load a config. A command that needs its paths lists no tests with this variable set, and the
 * reporter prints `<this name>=<JSON>`.
 */
export const PATHS_QUESTION = 'PLAYWRIGHT_HEAL_PATHS';
