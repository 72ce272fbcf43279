import { createRequire } from 'node:module';
import type { Span } from '../../portable/text.js';

/** As much of secretlint's interface for rules as its scanners use. Its own runner is asynchronous. */
interface Rule {
  create(context: RuleContext, options: object): Scanner;
}
interface RuleContext {
  createTranslator(): (id: string, data?: Record<string, string>) => string[];
  ignore(): void;
  report(finding: { message: string[]; range: [number, number] }): void;
}
interface Scanner {
  file?(source: { content: string; filePath: string; ext: string }): void;
}

/** Every key has a long run with a digit or capitals in it, or a very long one. Most texts have none, and never load the rules. */
const LONG_RUN = /[\w+/=.:-]{20,}/g;
const mayHoldKey = (text: string): boolean =>
  text.includes('-----BEGIN') || (text.match(LONG_RUN) ?? []).some((run) => /\d|[A-Z]{2}|.{40}/.test(run));

let scan: ((text: string) => Span[]) | undefined;

/** Where a text holds a key of a service that secretlint's recommended rules know. */
export function findKnownKeys(text: string): Span[] {
  if (!mayHoldKey(text)) return [];
  scan ??= loadRules();
  return scan(text);
}

function loadRules(): (text: string) => Span[] {
  const { rules }: { rules: Rule[] } = createRequire(import.meta.url)('@secretlint/secretlint-rule-preset-recommend');
  const reports: Parameters<RuleContext['report']>[0][] = [];
  const context: RuleContext = {
    createTranslator:
      () =>
      (_, data = {}) =>
        Object.values(data),
    report: (finding) => void reports.push(finding),
    // A page must not turn the rules off with a comment.
    ignore: () => {},
  };
  const scanners = rules.map((rule) => rule.create(context, { enableIDScanRule: true }));
  return (content) => {
    for (const scanner of scanners) scanner.file?.({ content, filePath: 'page.txt', ext: '.txt' });
    // Some rules give a range that starts at the key's label, and is as long as the key.
    return reports.splice(0).map(({ message: [key = ''], range: [start, end] }) => {
      const at = key.length === end - start ? Math.max(start, content.indexOf(key, start)) : start;
      return { start: at, end: at + end - start };
    });
  };
}
