import { replaceIds } from './replace-ids.mjs';

/** A component library takes over the ids, and nothing of the old ones is left. */
export function regenerateIds($, random) {
  const prefix = random.pick(['mui-', 'radix-', 'el_']);
  replaceIds($, () => prefix + random.token());
}
