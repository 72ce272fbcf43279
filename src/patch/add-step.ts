import type { Node } from '@babel/types';
import type { Suggestion } from '../events/finding.js';
import { toLiteral } from '../selector/literal.js';
import { textsOf } from '../selector/locator.js';
import { entersFrame, isFactory, partsOf, sameParts, toCalls } from '../selector/playwright/calls.js';
import { parseSelector } from '../selector/playwright/parse.js';
import { endOf, isFunction, propertyOf, startOf, unwrap } from '../syntax/nodes.js';
import type { Traced } from './choose-edits.js';
import type { Edit } from './fix-plan.js';
import { pageAt } from './rewrite/page-at.js';
import type { At } from './source/source-file.js';
import type { MethodCall } from './trace/trace-chain.js';

type Step = At<MethodCall>;

/** Writes a hover, a click or a press of Escape before a step. */
export function addStep(step: Step, suggestion: Extract<Suggestion, { kind: 'step' }>, heal: Traced): Edit | undefined {
  if (suggestion.gesture === 'escape') {
    const page = wholePageAt(heal);
    return page
      ? beside(step, 'before', `await ${page}.keyboard.press(${toLiteral('Escape', step.source.quote)})`)
      : undefined;
  }
  const locator = locatorCode(step, heal.typed.reveal(suggestion.selector), heal);
  return locator ? beside(step, 'before', `await ${locator}.${suggestion.gesture}()`) : undefined;
}

export function addHandler(step: Step, selector: string, heal: Traced): Edit | undefined {
  const page = wholePageAt(heal);
  const control = page && toCalls(partsOf(selector), step.source.quote, page)?.join('.');
  if (!control) return undefined;
  return beside(step, 'before', `await ${page}.addLocatorHandler(${page}.${control}, (control) => control.click())`);
}

/** `x.selectOption(name)` becomes `x.click()` and a click on the option. What names the option stays as it is written. */
export function toTwoClicks(step: Step, exact: boolean, heal: Traced): Edit[] | undefined {
  const { source, node } = step;
  const page = pageAt(heal.segments, heal.segments.at(-1)?.receiver);
  const at = isFactory(heal.finding.chain.at(-1)?.method) ? 0 : 1;
  const given = node.arguments[at] && unwrap(node.arguments[at]);
  const name = given?.type === 'ObjectExpression' ? propertyOf(given, 'label') : given;
  // The result of `selectOption` may be used, and a frame's options are not the page's.
  const isStatement = source.parentOf(source.parentOf(node) ?? node)?.type === 'ExpressionStatement';
  if (!page || !name || !isStatement || partsOf(heal.finding.selector).some(entersFrame)) return undefined;
  const option = `getByRole(${toLiteral('option', source.quote)}, { name: ${source.codeOf(name)}${exact ? ', exact: true' : ''} })`;
  const second = beside(step, 'after', `await ${page}.${option}.click()`);
  const { property } = node.callee;
  const [selector] = node.arguments.slice(0, at);
  const dropped = source.edit(selector ? endOf(selector) : startOf(node.arguments[0] as Node), endOf(node) - 1, '');
  return second && [source.edit(startOf(property), endOf(property), 'click'), dropped, second];
}

/** A frame has no keyboard, and no handlers of its own. */
function wholePageAt({ segments }: Traced): string | undefined {
  const page = pageAt(segments, segments.at(-1)?.receiver);
  return page && /page$|popup$/i.test(page) ? page : undefined;
}

/** Code for a selector. It goes on from as much of the step's own locator as it shares, so that parameters stay. */
function locatorCode({ source, node }: Step, selector: string, { segments, finding }: Traced): string | undefined {
  const parts = partsOf(selector);
  const { links = [], receiver } = segments.at(-1) ?? {};
  const page = pageAt(segments, receiver);
  let shared = segments.slice(0, -1).flatMap((segment) => segment.links.flatMap((link) => link.parts));
  const starts = [{ code: receiver && source.codeOf(receiver.node), shared }];
  for (const { call, parts: own } of links) {
    shared = [...shared, ...own];
    starts.push({ code: call && call.node !== node ? source.codeOf(call.node) : undefined, shared });
  }
  const isHere = receiver?.source === source && source.ancestorsOf(receiver.node).includes(node);
  const start = starts.findLast(
    (next) => isHere && next.code && sameParts(next.shared, parts.slice(0, next.shared.length)),
  );
  const rest = parts.slice(start?.shared.length ?? 0);
  const [from, calls] = [start?.code ?? page, toCalls(rest, source.quote, page)];
  // A helper would be left with the one item that it was seen with.
  const asked = parseSelector(finding.selector).flatMap(textsOf);
  const isForOneItem =
    !source.testAround(node) && asked.some(({ value }) => rest.some((part) => part.source.includes(value)));
  return from && calls && !isForOneItem ? [from, ...calls].join('.') : undefined;
}

/** Adds a statement beside the one that holds a step, in the style of that one. */
export function beside({ source, node }: Step, side: 'before' | 'after', code: string): Edit | undefined {
  const ancestors = source.ancestorsOf(node);
  const block = ancestors.findIndex(({ type }) => type === 'BlockStatement' || /Function|Method/.test(type));
  const statement = ancestors[block]?.type === 'BlockStatement' ? ancestors[block - 1] : undefined;
  if (!statement || !ancestors.find(isFunction)?.async) return undefined;
  const [start, end] = [startOf(statement), endOf(statement)];
  const gap = source.breakBefore(start);
  const hasSemicolon = source.codeOf(statement).endsWith(';');
  const added = code + (hasSemicolon || !gap ? ';' : '');
  if (side === 'before') return source.edit(start, start, added + (gap || ' '));
  return source.edit(end, end, (gap || (hasSemicolon ? ' ' : '; ')) + added);
}
