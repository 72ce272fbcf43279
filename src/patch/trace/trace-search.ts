import type { Finding } from '../../events/finding.js';
import { partsIn } from '../../selector/dialects.js';
import { argumentFor, BY } from '../../selector/selenium/by.js';
import { nameOf } from '../../syntax/nodes.js';
import type { At } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { valueAt } from '../source/value.js';
import { readBy, type WrittenBy } from './read-by.js';
import { RevealedValues } from './revealed-values.js';
import { isMethodCall, type MethodCall, type TracedLink } from './trace-chain.js';
import type { TracedFinding } from './trace-finding.js';
import { allTexts, bindText, type Text, traceText } from './trace-text.js';

/** The `By` that a search of Selenium's was given, wherever that is written. */
export interface TracedBy extends At, WrittenBy {
  text: Text;
}

/** A finding of Selenium's, laid over its source. Only its last search can be stale, so it is one link. */
export function traceSearch(
  { chain, stack, selector }: Finding,
  sources: Sources,
): Omit<TracedFinding, 'alternatives'> {
  const typed = new RevealedValues();
  const step = sources.callAt(stack[0], isMethodCall) as At<MethodCall> | undefined;
  const isSearch = chain.length > 0 && /^(findElements?|wait)$/.test(nameOf(step?.node.callee) ?? '');
  const given = isSearch && step?.node.arguments[0];
  const part = BY.lastSearchOf(selector);
  if (!step || !given || !part) return { segments: [], step, typed };

  const whole = traceText(valueAt({ source: step.source, node: given }, sources, stack.slice(1), stack));
  const candidates = allTexts(whole).flatMap((outer): TracedBy[] => {
    const written = readBy(outer.node);
    const [inner] = outer.kind === 'reference' ? outer.targets : [];
    const value = written && argumentFor(written.method, part);
    if (!written || !inner || value === undefined) return [];
    typed.learn(inner.value, value);
    return [{ ...written, source: outer.source, node: outer.node, text: bindText(inner, typed.reveal(value)) }];
  });
  // Of several that the source allows, it is the one that has the string of this run.
  const [by, another] = candidates.length > 1 ? candidates.filter(({ text }) => text.kind !== 'opaque') : candidates;
  if (!by || another) return { segments: [], step, typed };

  const link: TracedLink = {
    method: by.method,
    parts: partsIn(typed.reveal(selector)).slice(-1),
    call: isMethodCall(by.node) ? { source: by.source, node: by.node } : undefined,
    selector: { text: by.text, length: 1 },
    inputs: new Map(),
    hasOtherVariables: false,
    reach: () => sources.reachable(stack),
  };
  return { segments: [{ links: [link] }], step, typed, by };
}
