import { createHash } from 'node:crypto';
import type { Finding } from '../events/finding.js';

/** The same for every test, retry, project, shard and run that meets this stale locator. No line number is in it. */
export function findingId(finding: Finding): string {
  const definedIn = finding.chain[0]?.stack[0]?.file ?? finding.stack[0]?.file ?? '';
  const subject = finding.selector ? [finding.selector, definedIn] : [finding.action, finding.page];
  return createHash('sha256')
    .update(JSON.stringify([finding.class, ...subject]))
    .digest('hex')
    .slice(0, 10);
}
