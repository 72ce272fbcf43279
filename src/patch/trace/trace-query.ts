import type { Finding } from '../../events/finding.js';
import { partsIn } from '../../selector/dialects.js';
import { toWritten, WDIO_SYNTAX } from '../../selector/wdio/written.js';
import { type Call, nameOf } from '../../syntax/nodes.js';
import type { At } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { valueAt } from '../source/value.js';
import { RevealedValues } from './revealed-values.js';
import { isMethodCall, type MethodCall, type TracedLink } from './trace-chain.js';
import type { TracedFinding } from './trace-finding.js';
import { bindText, traceText } from './trace-text.js';

const isQuery = ({ callee }: Call): boolean => /^\$\$?$/.test(nameOf(callee) ?? '');

/** The string with which a test would make the last search of a selector. */
export function lastStringOf(selector: string): string | undefined {
  const part = WDIO_SYNTAX.lastSearchOf(selector);
  return part && toWritten(part);
}

/** A finding of WebdriverIO's, laid over its source. Only its last `$` or `$$` can be stale, so it is one link. */
export function traceQuery({ chain, stack, selector }: Finding, sources: Sources): Omit<TracedFinding, 'alternatives'> {
  const typed = new RevealedValues();
  const step = sources.callAt(stack[0], isMethodCall) as At<MethodCall> | undefined;
  const definition = chain[0]?.stack ?? [];
  const query = sources.callAt(definition[0], isQuery);
  const [given] = query?.node.arguments ?? [];
  const written = lastStringOf(selector);
  if (!query || !given || written === undefined) return { segments: [], step, typed };

  const sites = [...definition, ...stack];
  const traced = traceText(valueAt({ source: query.source, node: given }, sources, definition.slice(1), sites));
  typed.learn(traced.value, written);
  const text = bindText(traced, typed.reveal(written));
  const link: TracedLink = {
    method: nameOf(query.node.callee) ?? '',
    parts: partsIn(typed.reveal(selector)).slice(-1),
    selector: { text, length: 1 },
    inputs: new Map(),
    hasOtherVariables: false,
    reach: () => sources.reachable(sites),
  };
  return { segments: [{ links: [link] }], step, typed, query: { ...query, text } };
}
