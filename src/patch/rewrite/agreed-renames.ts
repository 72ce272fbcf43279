import * as z from 'zod/mini';
import type { Rename } from '../../events/finding.js';
import { addTo } from '../../portable/add-to.js';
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
      const learnt = all.get(JSON.stringify(rename)) ?? { rename, heals: [] };
      all.set(JSON.stringify(rename), learnt);
      if (occurrence.confirmed) learnt.heals.push(occurrence);
    }
  }
  // A name in two renames is a token that went two ways, two that became one, or one that both came and went.
  const naming = new Map<string, Rename[]>();
  for (const { rename } of all.values()) for (const name of namesOf(rename)) addTo(naming, name, rename);
  return [...all.values()].filter(
    ({ rename, heals }) => heals.length > 0 && namesOf(rename).every((name) => naming.get(name)?.length === 1),
  );
}

const namesOf = ({ of, from, to }: Rename): string[] => [`${of} ${from}`, `${of} ${to}`];

const isWhole = ({ of, from, to }: Rename): boolean =>
  from !== to && (of === 'test-id' || !/\s/.test(from + to)) && (of !== 'attribute' || /^[\w-]+$/.test(to));
