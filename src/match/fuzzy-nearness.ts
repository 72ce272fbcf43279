import Fuse from 'fuse.js';
import type { Nearness } from './match-unrecorded.js';
import { squash } from './words.js';

/** It only orders suggestions, and never grounds a heal. */
export const fuzzyNearness: Nearness = (words, names) => {
  const pattern = squash(words).slice(0, 32);
  const fuse = new Fuse(
    names.map((name) => squash(name).slice(0, 60)),
    { includeScore: true, ignoreLocation: true, threshold: 0.5 },
  );
  return pattern ? 1 - (fuse.search(pattern, { limit: 1 })[0]?.score ?? 1) : 0;
};
