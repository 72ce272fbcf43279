import { join } from 'node:path';

/** The file that the workers of one run share. `runner` is the id of their parent process. */
export const ledgerPathOf = (firstProject: { outputDir: string }, runner: number): string =>
  join(firstProject.outputDir, `.heal-run-${runner}.jsonl`);
