import { ExplainedError } from '../../portable/errors.js';
import type { TestRunner } from './run-process.js';

/** The arguments for a runner, by the runs that they apply to. */
export interface SortedArguments {
  /** Files, shards and the like. They choose the tests of the first run, and later runs name their own. */
  choosing: string[];
  /** `--grep`. A proof leaves it out, to reach the other tests of an edited line. */
  titles: string[];
  /** `--project`, for the runs that do not name their tests. */
  projects: string[];
  always: string[];
  config: string | undefined;
  lastFailed: boolean;
}

const WITH_VALUE =
  /^(-[cgGj]|--(add-reporter|browser|config|grep|grep-invert|global-timeout|workers|last-failed-file|max-failures|output|project|repeat-each|reporter|retries|run-agents|shard|test-list|test-list-invert|timeout|trace|tsconfig|update-source-method))$/;
const WITH_OPTIONAL_VALUE = /^--(only-changed|shuffle)$/;
/** The command sets these itself. */
const DROPPED = /^(-x|--(add-reporter|reporter|max-failures|last-failed-file))$/;
const REFUSED = /^(-[uh]|--(|help|ui|ui-host|ui-port|debug|list|update-snapshots))$/;

export function sortArguments(args: string[], runner: TestRunner = 'Playwright', command = 'repair'): SortedArguments {
  const sorted: SortedArguments = {
    choosing: [],
    titles: [],
    projects: [],
    always: [],
    config: undefined,
    lastFailed: false,
  };
  if (runner === 'Mocha') return { ...sorted, ...forMocha(args, command) };
  if (runner === 'WebdriverIO') return { ...sorted, ...forWdio(args, command) };
  const rest = [...args];
  const hasValue = (): boolean => rest[0] !== undefined && !rest[0].startsWith('-');
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    // Short options may be run together, as in `-xu`.
    if (/^-x[^-]/.test(arg)) {
      rest.unshift(`-${arg.slice(2)}`);
      continue;
    }
    const [, name = arg, joined] = /^(--[^=]+)=(.*)$/s.exec(arg) ?? /^(-[^-])(.+)$/s.exec(arg) ?? [];
    const takes = joined === undefined && (WITH_VALUE.test(name) || (WITH_OPTIONAL_VALUE.test(name) && hasValue()));
    const whole = [arg, ...rest.splice(0, Number(takes))];
    while (arg === '--project' && hasValue()) whole.push(...rest.splice(0, 1));
    if (REFUSED.test(name)) throw new ExplainedError(`${command} cannot run Playwright with ${name}. Leave it out.`);
    if (name === '-c' || name === '--config') sorted.config = joined ?? whole[1];
    else if (name === '--last-failed') sorted.lastFailed = true;
    else if (name === '-g' || name === '--grep') sorted.titles.push(...whole);
    else if (name === '--project') sorted.projects.push(...whole);
    else if (!arg.startsWith('-') || /^--(shard|only-changed|test-list)$/.test(name)) sorted.choosing.push(...whole);
    else if (!DROPPED.test(name)) sorted.always.push(...whole);
  }
  return sorted;
}

/** Mocha's files are what its suite consists of, so every run gets them. */
function forMocha(args: string[], command: string): Pick<SortedArguments, 'titles' | 'always'> {
  const refused = args.find((arg) => /^(-[a-zA-Z]*w[a-zA-Z]*|--(watch|dry-run|dryRun|inspect.*))(=|$)/.test(arg));
  if (refused) throw new ExplainedError(`${command} cannot run Mocha with ${refused}. Leave it out.`);
  const isTitles = (arg: string, index: number): boolean =>
    /^(-[fgi]|--(f?grep|invert))(=|$)/.test(arg) || /^(-[fg]|--f?grep)$/.test(args[index - 1] ?? '');
  return { titles: args.filter(isTitles), always: args.filter((arg, index) => !isTitles(arg, index)) };
}

/** Each of WebdriverIO's options takes all the values up to the next one. */
function forWdio(args: string[], command: string): Pick<SortedArguments, 'choosing' | 'titles' | 'always'> {
  const nameAt = (index: number): string =>
    args.findLast((arg, at) => at <= index && arg.startsWith('-'))?.split('=')[0] ?? '';
  const those = (names: RegExp): string[] => args.filter((_, index) => names.test(nameAt(index)));
  const [loose] = those(/^$/);
  if (loose)
    throw new ExplainedError(
      `${command} takes WebdriverIO's config with --config, and a file with --spec, but got ${loose}.`,
    );
  const [refused] = those(/^--(watch|repeat|mochaOpts\.dryRun)$/);
  if (refused) throw new ExplainedError(`${command} cannot run WebdriverIO with ${refused}. Leave it out.`);
  const choosing = /^--(spec|suite|shard)$/;
  const titles = /^--mochaOpts\.(f?grep|invert)$/;
  // The command sets these itself, and one that is given twice becomes a list.
  const dropped = /^--((mochaOpts\.)?bail|mochaOpts\.retries|specFileRetries)$/;
  const always = args.filter((_, index) => ![choosing, titles, dropped].some((names) => names.test(nameAt(index))));
  return { choosing: those(choosing), titles: those(titles), always };
}
