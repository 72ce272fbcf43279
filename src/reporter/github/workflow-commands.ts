import { appendFileSync } from 'node:fs';
import { plainLine } from '../plain-line.js';

export const isOnGitHub = (): boolean => process.env.GITHUB_ACTIONS === 'true';

export function annotate(
  level: 'error' | 'warning' | 'notice',
  properties: Record<string, string | number>,
  lines: string[],
): void {
  const data = (text: string): string => plainLine(text, 1000).replaceAll('%', '%25');
  const property = (value: string | number): string => data(String(value)).replace(/[:,]/g, encodeURIComponent);
  const list = Object.entries(properties).map(([name, value]) => `${name}=${property(value)}`);
  console.log(`::${level} ${list.join(',')}::${lines.map(data).join('%0A')}`);
}

export function addToJobSummary(html: string): void {
  try {
    if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, `\n${html}\n`);
  } catch (error) {
    console.log(`playwright-heal: the job summary could not be written (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** For an HTML block with no blank line in it, inside which Markdown has no effect. */
export const escapeHtml = (text: string): string =>
  plainLine(text).replace(/[&<>"@]/g, (char) => `&#${char.charCodeAt(0)};`);
