import { readFileSync } from 'node:fs';

/** A script for the page, which the build has put beside this code. */
export const readBundle = (file: string): string => readFileSync(new URL(file, import.meta.url), 'utf8');
