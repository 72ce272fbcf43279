import { plural } from '../portable/text.js';
import { plainLine } from './plain-line.js';
import type { Summary } from './summary.js';

type Carried = NonNullable<Summary['carried']>[number];

/** The carried edits that wait for `verify`, a line each, up to `most`. */
export function describeCarried(carried: Carried[] = [], most = carried.length): string[] {
  const unproven = carried.filter(({ state }) => state === 'unproven');
  if (unproven.length === 0) return [];
  const more = unproven.length - most;
  return [
    `Renamed too, but unproven and not in the patch. To try ${plural(unproven.length, 'edit')}: npx --no playwright-heal verify`,
    ...unproven.slice(0, most).map((edit) => `  ${carriedLine(edit)}`),
    ...(more > 0 ? [`  … and ${more} more, which "npx --no playwright-heal apply --dry-run" lists`] : []),
  ];
}

export function carriedLine({ id, file, line, renames }: Carried): string {
  const what = renames.map(({ of, from, to }) => `${of.replace('-', ' ')} ${from} → ${to}`).join(', ');
  return plainLine(`${file}:${line}  ${what} (${id})`);
}
