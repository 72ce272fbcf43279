import { inspect } from 'node:util';
import type { Summary } from './summary.js';

/** What a run may have. A limit that is left out is not checked. */
export interface GateLimits {
  /** Distinct heals. */
  maxHeals?: number;
  /** Heals whose fix has not passed `playwright-heal verify`. */
  maxUnverified?: number;
  /** Heals that the model chose. */
  maxModelHeals?: number;
  /** Steps that passed suspiciously. */
  maxWarnings?: number;
  /** Runs in a row that may need the same heal. */
  maxUnpatchedRuns?: number;
}

export interface LimitCheck {
  name: keyof GateLimits;
  label: string;
  figure: number;
  limit: number;
  passed: boolean;
  /** The ids of the findings behind the figure. */
  findings: string[];
}

export const LIMIT_LABELS: Record<keyof GateLimits, string> = {
  maxHeals: 'Heals',
  maxUnverified: 'Unverified heals',
  maxModelHeals: 'Heals by the model',
  maxWarnings: 'Warnings',
  maxUnpatchedRuns: 'Runs that a heal has gone unpatched',
};

export function checkLimits(summary: Summary, limits: GateLimits): LimitCheck[] {
  const heals = summary.findings.filter(({ outcome }) => outcome === 'healed');
  const behind = {
    maxHeals: heals,
    maxUnverified: heals.filter(({ state }) => state !== 'verified'),
    maxModelHeals: heals.filter(({ chosenByModel }) => chosenByModel),
    maxWarnings: summary.findings.filter(({ outcome }) => outcome === 'warning'),
    maxUnpatchedRuns: heals.filter(({ runs }) => runs > (limits.maxUnpatchedRuns ?? 0)),
  };
  const longestRun = heals.reduce((most, { runs }) => Math.max(most, runs), 0);
  return (Object.keys(LIMIT_LABELS) as (keyof GateLimits)[]).flatMap((name) => {
    const limit = limits[name];
    if (limit === undefined) return [];
    const figure = name === 'maxUnpatchedRuns' ? longestRun : behind[name].length;
    const findings = behind[name].map(({ id }) => id);
    return [{ name, label: LIMIT_LABELS[name], figure, limit, passed: figure <= limit, findings }];
  });
}

/** `setting` spells the flag or option that holds a limit. */
export function describeCheck(check: LimitCheck, setting: (name: string) => string): string {
  const figures = `${check.label}: ${check.figure}, and the limit is ${check.limit}.`;
  return check.passed ? `ok    ${figures}` : `OVER  ${figures} To change it, set ${setting(check.name)}.`;
}

/** What is wrong with the reporter's `gate` option, if anything. */
export function faultOfLimits(limits: unknown): string | undefined {
  const names = Object.keys(LIMIT_LABELS);
  if (typeof limits !== 'object' || limits === null)
    return `The reporter's option gate is ${inspect(limits)}, but it must be an object, such as { maxHeals: 0 }.`;
  for (const [name, value] of Object.entries(limits)) {
    if (!names.includes(name))
      return `The reporter's option gate.${name} does not exist. The limits are ${names.join(', ')}.`;
    if (value !== undefined && !(Number.isInteger(value) && value >= 0))
      return `The reporter's option gate.${name} is ${inspect(value)}, but it must be a whole number, 0 or more.`;
  }
  return undefined;
}
