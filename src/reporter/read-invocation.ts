/** What Playwright passes to every reporter. Only `configDir` is long-standing, so the command line backs the rest. */
export interface PlaywrightOptions {
  configDir?: string;
  _mode?: string;
  /** Empty unless files, projects or titles were chosen. */
  _commandHash?: string;
}

export interface Invocation {
  kind: 'test' | 'list' | 'merge';
  filtered: boolean;
}

const FILTER = /^(-g|-G|--grep|--project|--shard|--last-failed|--only-changed|--test-list|--ui$|test-server$)/;

export function readInvocation({ _mode, _commandHash }: PlaywrightOptions, argv: string[]): Invocation {
  if (_mode === 'merge' || argv[2] === 'merge-reports') return { kind: 'merge', filtered: false };
  const kind = _mode === 'list' || argv.includes('--list') ? 'list' : 'test';
  return { kind, filtered: Boolean(_commandHash) || argv.some((arg) => FILTER.test(arg)) };
}
