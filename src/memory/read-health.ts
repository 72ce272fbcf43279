import { dialectOf } from '../selector/dialects.js';
import { DAY_MS, type Database } from './connect.js';
import { type FlakyTest, readFlakes } from './flakes.js';
import { readTrend, type TrendPoint } from './read-past.js';

const REPEAT_RUNS = 3; // A heal that has come back this often is not being patched.
const RUNS_SHOWN = 30; // About a month of daily runs.

export interface History {
  /** Failing first, then degraded, then healthy. */
  locators: LocatorHealth[];
  /** Findings that came up in several runs, whether or not they are over; the most frequent first. */
  repeatOffenders: PastTrouble[];
  /** The most frequent first. */
  flaky: FlakyTest[];
  remedies: { remedy: string; tries: number; worked: number; rate: number }[];
  runs: TrendPoint[];
}

export interface LocatorHealth {
  locator: string;
  /** `failing` has a refusal that is not over, and `degraded` a heal or a warning. */
  health: 'healthy' | 'degraded' | 'failing';
  /** The day of the last run that used it or had trouble with it. */
  lastSeen: string;
  findings: PastTrouble[];
}

export interface PastTrouble {
  id: string;
  outcome: string;
  class: string;
  locator: string;
  place: string;
  reason: string;
  firstSeen: string;
  lastSeen: string;
  /** In how many runs it came up, ever. */
  runs: number;
  /** In how many since it was last gone; 0 if it is over. */
  streak: number;
}

export const NO_HISTORY: History = { locators: [], repeatOffenders: [], flaky: [], remedies: [], runs: [] };

const HEALTH_ORDER = ['failing', 'degraded', 'healthy'];

export function readHealth(database: Database): History {
  const troubles = database
    .prepare<PastTrouble & { selector: string }>(
      `SELECT id, outcome, class, selector, locator, place, reason, first_seen AS firstSeen, last_seen AS lastSeen, runs, streak
       FROM findings ORDER BY runs DESC, place, id`,
    )
    .all();
  const working = database.prepare<{ selector: string; day: number }>(
    'SELECT selector, max(used_day) AS day FROM locators WHERE as_written GROUP BY selector',
  );

  const bySelector = new Map<string, LocatorHealth>();
  for (const { selector, ...trouble } of troubles.filter(({ streak, selector }) => streak > 0 && selector)) {
    const entry = bySelector.get(selector) ?? {
      locator: trouble.locator,
      health: 'degraded',
      lastSeen: '',
      findings: [],
    };
    entry.findings.push(trouble);
    if (trouble.outcome === 'refused') entry.health = 'failing';
    if (trouble.lastSeen > entry.lastSeen) entry.lastSeen = trouble.lastSeen.slice(0, 10);
    bySelector.set(selector, entry);
  }
  for (const { selector, day } of working.all()) {
    if (bySelector.has(selector)) continue;
    const lastSeen = new Date(day * DAY_MS).toISOString().slice(0, 10);
    bySelector.set(selector, {
      locator: dialectOf(selector).toCode(selector),
      health: 'healthy',
      lastSeen,
      findings: [],
    });
  }
  return {
    locators: [...bySelector.values()].sort((a, b) => HEALTH_ORDER.indexOf(a.health) - HEALTH_ORDER.indexOf(b.health)),
    repeatOffenders: troubles.filter(({ runs }) => runs >= REPEAT_RUNS).map(({ selector: _, ...trouble }) => trouble),
    flaky: readFlakes(database),
    remedies: database
      .prepare<History['remedies'][number]>(
        'SELECT remedy, tries, worked, worked / tries AS rate FROM remedies ORDER BY rate DESC, remedy',
      )
      .all(),
    runs: readTrend(database, RUNS_SHOWN),
  };
}

/** Keeps the locators, offenders and flaky tests whose code or place holds `text`, in any case. */
export function narrowHistory(history: History, text: string): History {
  const holds = (...fields: string[]): boolean =>
    fields.some((field) => field.toLowerCase().includes(text.toLowerCase()));
  return {
    ...history,
    locators: history.locators.filter(({ locator, findings }) => holds(locator, ...findings.map(({ place }) => place))),
    repeatOffenders: history.repeatOffenders.filter(({ locator, place }) => holds(locator, place)),
    flaky: history.flaky.filter(({ test, causes }) => holds(test, ...causes.map(({ cause }) => cause ?? ''))),
  };
}
