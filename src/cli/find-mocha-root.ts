import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { unlessThrown } from '../portable/errors.js';
import { configIn, foldersUp } from './folders.js';

const MOCHARC = ['js', 'cjs', 'mjs', 'yaml', 'yml', 'jsonc', 'json'].map((end) => `.mocharc.${end}`);

/**
 * The folder of a Selenium suite, if that is what a command is about: the one that `--config` names, or else one that
 * is nearer than any Playwright config.
 */
export function findMochaRoot(config: string | undefined): string | undefined {
  const given = config === undefined ? undefined : resolve(config);
  if (given && [...MOCHARC, 'package.json'].includes(basename(given)))
    return existsSync(given) ? dirname(given) : undefined;
  const folders = given ? [given].filter(existsSync) : foldersUp();
  const nearest = folders.find((folder) => configIn(folder) || isSuite(folder));
  if (nearest) return configIn(nearest) ? undefined : nearest;
  // Neither runner needs a config.
  const [first] = folders;
  return first && has(first, 'selenium-webdriver') && !has(first, '@playwright/test') ? first : undefined;
}

function isSuite(folder: string): boolean {
  const manifest = unlessThrown(() => readFileSync(join(folder, 'package.json'), 'utf8')) ?? '';
  const hasMocha = MOCHARC.some((name) => existsSync(join(folder, name)));
  return manifest.includes('"selenium-webdriver"') || (hasMocha && has(folder, 'selenium-webdriver'));
}

const has = (folder: string, name: string): boolean =>
  unlessThrown(() => createRequire(join(folder, 'package.json')).resolve(name)) !== undefined;
