import type { Node } from '@babel/types';
import type { Alternative, Finding } from '../../events/finding.js';
import { isFactory } from '../../selector/playwright/calls.js';
import { BY } from '../../selector/selenium/by.js';
import { WDIO_SYNTAX } from '../../selector/wdio/written.js';
import { nameOf, unwrap } from '../../syntax/nodes.js';
import type { At } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { MARKER, RevealedValues } from './revealed-values.js';
import { isMethodCall, type MethodCall, type Segment, traceChain } from './trace-chain.js';
import { traceQuery } from './trace-query.js';
import { type TracedBy, traceSearch } from './trace-search.js';
import type { Text } from './trace-text.js';

/** A finding, laid over the source that gave rise to it. */
export interface TracedFinding {
  segments: Segment[];
  /** The action or assertion. */
  step?: At<MethodCall>;
  alternatives: Alternative[];
  typed: RevealedValues;
  /** Only for a search of Selenium's. */
  by?: TracedBy;
  /** Only for a search of WebdriverIO's: its call of `$` or `$$`, with the string that this was given. */
  query?: At & { text: Text };
}

export function traceFinding(finding: Finding, sources: Sources): TracedFinding {
  const trace = BY.owns(finding.selector)
    ? traceSearch
    : WDIO_SYNTAX.owns(finding.selector)
      ? traceQuery
      : traceLocator;
  const traced = trace(finding, sources);
  const markers = finding.selector.match(MARKER) ?? [];
  const alternatives = (finding.replacement?.alternatives ?? [])
    .filter((alternative) => markers.every((marker) => alternative.selector.includes(marker)))
    .map((alternative) => ({ ...alternative, selector: traced.typed.reveal(alternative.selector) }));
  return { ...traced, alternatives };
}

function traceLocator({ chain, stack, selector }: Finding, sources: Sources): Omit<TracedFinding, 'alternatives'> {
  const typed = new RevealedValues();
  const step = sources.callAt(stack[0], (call) => isMethodCall(call) && !isFactory(nameOf(call.callee))) as
    | At<MethodCall>
    | undefined;
  const isOwnStep = !isFactory(chain.at(-1)?.method);
  const node = step && !isOwnStep ? locatorOf(step.node) : undefined;
  const used = step && node && { source: step.source, node };
  const tracing = { sources, typed, sites: [...stack, ...chain.flatMap((link) => link.stack)] };
  // The first reading only learns the typed values that the source spells out.
  if (selector.match(MARKER)) traceChain(chain, tracing);
  const revealed = JSON.parse(JSON.stringify(chain), (key, value) =>
    key === 'selector' ? typed.reveal(value) : value,
  );
  const isWhole = chain.at(-1)?.selector === selector;
  return { segments: isWhole ? traceChain(revealed, tracing, used) : [], step, typed };
}

/** The `x` of `x.click()` or of `expect(x).not.toBeEmpty()`. A drag has two, and a finding does not say which is its own. */
export function locatorOf(step: MethodCall): Node | undefined {
  const method = nameOf(step.callee) ?? '';
  if (method === 'dragTo') return undefined;
  if (!/^to[A-Z]/.test(method)) return step.callee.object;
  const subject = unwrap(step.callee.object);
  const assertion = subject.type === 'MemberExpression' ? subject.object : subject;
  return assertion.type === 'CallExpression' ? assertion.arguments[0] : undefined;
}
