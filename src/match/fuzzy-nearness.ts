import Fuse from 'fuse.js';
import type { Nearness } from './match-unrecorded.js';
import { squash } from './text/words.js';
import { FUZZY } from './thresholds.js';

/** It only orders suggestions, and is never evidence for a heal. */
export const fuzzyNearness: Nearness = (words, names) => {
  const pattern = squash(words).slice(0, FUZZY.pattern);
  const fuse = new Fuse(
    names.map((name) => squash(name).slice(0, FUZZY.name)),
    { includeScore: true, ignoreLocation: true, threshold: FUZZY.threshold },
  );
  return pattern ? 1 - (fuse.search(pattern, { limit: 1 })[0]?.score ?? 1) : 0;
};
