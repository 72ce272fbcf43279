import { WDIO_PROJECT } from '../events/test-report.js';

/**
 * The project of each of a config's capabilities, such as `wdio-chrome` or `wdio-android`. Each has its own records, so a
 * second one of the same name is numbered.
 */
export function projectsOf(capabilities: unknown[]): string[] {
  return capabilities.map(nameOf).map((name, place, names) => {
    const number = names.slice(0, place + 1).filter((other) => other === name).length;
    return WDIO_PROJECT + name + (number > 1 ? `-${number}` : '');
  });
}

function nameOf(given: unknown): string {
  const { alwaysMatch = given } = Object(given) as { alwaysMatch?: unknown };
  const { platformName, browserName } = Object(alwaysMatch) as Record<string, string | undefined>;
  // A desktop browser shows the same pages on a laptop and in CI.
  const platform = !browserName || /^(android|ios)$/i.test(platformName ?? '') ? platformName : undefined;
  return [platform, browserName].filter(Boolean).join('-').toLowerCase().replace(/\W+/g, '-') || 'app';
}
