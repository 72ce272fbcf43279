import { readFileSync } from 'node:fs';

/** By the name of a change: the record's capture, the survey of the new page, and what some selectors find there. */
export const SNAPSHOTS = Object.fromEntries(
  readFileSync(new URL('snapshots.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((snapshot) => [snapshot.id, snapshot]),
);
