import { type PlaywrightOptions, runOf } from '../fixtures/private-runner.js';

export interface Invocation {
  kind: 'test' | 'list' | 'merge';
  filtered: boolean;
}

const FILTER = /^(-g|-G|--grep|--project|--shard|--last-failed|--only-changed|--test-list|--ui$|test-server$)/;

/** What Playwright has been asked to do. */
export function readInvocation(options: PlaywrightOptions, argv: string[]): Invocation {
  const { mode, isFiltered } = runOf(options);
  if (mode === 'merge' || argv[2] === 'merge-reports') return { kind: 'merge', filtered: false };
  const kind = mode === 'list' || argv.includes('--list') ? 'list' : 'test';
  return { kind, filtered: isFiltered || argv.some((arg) => FILTER.test(arg)) };
}
