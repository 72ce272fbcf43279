import { relative, sep } from 'node:path';

/** A relative path as events, reports and patches hold it: with forward slashes on every system. */
export const pathFrom = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/');
