import { existsSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import type { TestCase } from '@playwright/test/reporter';
import type { TestRef } from '../patch/fix-plan.js';

export function toTestRef(test: TestCase, root: string, isMerged: boolean): TestRef {
  const [, project = '', , ...titles] = test.titlePath();
  const { file, line } = test.location;
  return {
    id: test.id,
    title: titles.filter(Boolean).join(' › '),
    file: relativeFile(file, root, isMerged),
    line,
    project,
  };
}

/** A shard may have run in another folder, or on another system. Its file is then the longest tail that exists here. */
function relativeFile(file: string, root: string, isMerged: boolean): string {
  const direct = relative(root, file).replaceAll('\\', '/');
  if (!isMerged || (isAbsolute(file) && !direct.startsWith('../') && existsSync(file))) return direct;
  const parts = file.split(/[\\/]/).filter(Boolean);
  const tails = parts.map((_, index) => parts.slice(index).join('/'));
  return tails.find((tail) => existsSync(join(root, tail))) ?? direct;
}
