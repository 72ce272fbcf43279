import { basename } from 'node:path';
import { isFunction } from '../../syntax/nodes.js';
import type { Suite } from '../fix-plan.js';
import type { SourceFile } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';

const PLAYWRIGHT = /^(@playwright\/test|playwright\/test|playwright-heal)$/;

/**
 * The run's test files, and those that a filter left out. Playwright does not name the latter, so they are the files in
 * the test folders that are named like a test file, declare a test, and import Playwright at some remove.
 */
export function testFilesOf({ files, folders }: Suite, sources: Sources): SourceFile[] {
  const endingOf = (file: string): string => basename(file).replace(/^.*?((\.[^.]+)?\.[^.]+)$/, '$1');
  const endings = new Set(files.map(endingOf));
  const isNamedSo = (path: string): boolean => endings.has(endingOf(path)) || /^\.(spec|test)\./.test(endingOf(path));
  const others = sources
    .below(folders, isNamedSo)
    .filter((source) => declaresTest(source) && sources.reachable([], source).some(importsPlaywright));
  return [...new Set([...files.flatMap((file) => sources.open(file) ?? []), ...others])];
}

const declaresTest = (source: SourceFile): boolean =>
  source.nodes.some((node) => isFunction(node) && source.testAround(node));

const importsPlaywright = ({ nodes }: SourceFile): boolean =>
  nodes.some((node) => node.type === 'StringLiteral' && PLAYWRIGHT.test(node.value));
