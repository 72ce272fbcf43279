import * as z from 'zod/mini';
import type { Rename } from '../../events/finding.js';
import type { Occurrence } from '../fix-plan.js';

// A marker stands for a typed value, and a private-use character for a template's hole.
const token = z.string().check(z.regex(/^[^\p{C}‹›]+$/u));
const RENAME = z.object({ of: z.enum(['class', 'id', 'test-id', 'attribute']), from: token, to: token });

/** A rename, and the confirmed heals that showed it. */
export interface Learnt {
  rename: Rename;
  heals: Occurrence[];
}

/** The renames of confirmed heals that no finding of the run contradicts. Malformed ones are left out. */
export function agreedRenames(findings: Occurrence[]): Learnt[] {
  const all = new Map<string, Learnt>();
  for (const occurrence of findings) {
    const { renames } = occurrence.finding;
    for (const sent of Array.isArray(renames) ? renames : []) {
      const { data: rename } = RENAME.safeParse(sent);
      if (!rename || !isWhole(rename)) continue;
      const { heals = [] } = all.get(JSON.stringify(rename)) ?? {};
      all.set(JSON.stringify(rename), { rename, heals: occurrence.confirmed ? [...heals, occurrence] : heals });
    }
  }
  const learnt = [...all.values()];
  return learnt.filter(({ rename, heals }) => heals.length > 0 && !learnt.some((other) => clash(rename, other.rename)));
}

const isWhole = ({ of, from, to }: Rename): boolean =>
  from !== to && (of === 'test-id' || !/\s/.test(from + to)) && (of !== 'attribute' || /^[\w-]+$/.test(to));

/** A token that went two ways, two that became one, or one that both came and went. */
const clash = (a: Rename, b: Rename): boolean =>
  a !== b && a.of === b.of && [a.from, a.to].some((name) => name === b.from || name === b.to);
