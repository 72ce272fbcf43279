import type { Node } from '@babel/types';
import type { NewStep, Suggestion } from '../events/finding.js';
import type { SourceLocation } from '../events/link.js';
import { toLiteral } from '../selector/literal.js';
import { textsOf } from '../selector/locator.js';
import { isFactory, partsOf, sameParts, toCalls } from '../selector/playwright/calls.js';
import { parseSelector } from '../selector/playwright/parse.js';
import { dottedName, endOf, isCall, nameOf, propertyOf, startOf, unwrap } from '../syntax/nodes.js';
import { beside, type NewStatement, statementOf } from './beside.js';
import type { Traced } from './choose-edits.js';
import type { Edit } from './fix-plan.js';
import { pageAt } from './rewrite/page-at.js';
import { pageInScope } from './source/page-in-scope.js';
import { type At, findBinding, type SourceFile } from './source/source-file.js';
import type { Sources } from './source/sources.js';
import { stringsOf } from './trace/trace-chain.js';
import { needsOf } from './trace/trace-text.js';

type Steps = Extract<Suggestion, { kind: 'steps' }>;

export interface Written {
  source: SourceFile;
  edits: Edit[];
}

/** What the run says of the places where steps could go. */
export interface Places {
  sources: Sources;
  /** Whether a step that has no need of these new ones goes through a call too. */
  isShared(site: SourceLocation, heal: Traced): boolean;
}

const DATE_PARTS = ['year', 'month', 'day'];

/**
 * Writes new steps where the step is written, so that one edit serves every test that goes through there. If some have no
 * need of them, as in a helper that clicks any button, they go beside the nearest call that only the others make.
 */
export function writeSteps(suggestion: Steps, heal: Traced, { sources, isShared }: Places): Written | undefined {
  const { stack } = heal.finding;
  const sites = suggestion.place === 'instead' ? stack.slice(0, 1) : stack;
  for (const site of [...sites.filter((next) => !isShared(next, heal)), ...sites.slice(0, 1)]) {
    const call = site === stack[0] ? heal.step : sources.callAt(site);
    const edits = call?.source.editable && editsAt(call, suggestion, heal);
    if (call && edits) return { source: call.source, edits };
  }
  return undefined;
}

function editsAt(call: At, { place, steps }: Steps, heal: Traced): Edit[] | undefined {
  const { source, node } = call;
  const statements = steps.map((step) => statementFor(step, call, heal));
  if (!statements.every((statement) => statement !== undefined)) return undefined;
  if (place === 'instead') {
    const own = statementOf(call);
    // Its result may be used.
    if (own?.type !== 'ExpressionStatement' || source.parentOf(source.parentOf(node) as Node) !== own) return undefined;
    const date = steps.some(({ gesture }) => gesture === 'fill-part') ? givenTo(call, heal) : undefined;
    const isVariable = date !== undefined && date.type !== 'StringLiteral';
    if (isVariable && DATE_PARTS.some((name) => findBinding(call, name))) return undefined;
    if (isVariable)
      statements.unshift(
        `const [${DATE_PARTS.join(', ')}] = ${source.codeOf(date)}.split(${toLiteral('-', source.quote)})`,
      );
  }
  const last = statements.at(-1);
  if (place === 'after' && isAwaitedTogether(call) && typeof last === 'string') {
    // What is awaited beside the action now comes of the last step.
    const first = beside(call, 'before', `await ${source.codeOf(node)}`, ...statements.slice(0, -1));
    return first && [first, source.edit(startOf(node), endOf(node), last.replace(/^await /, ''))];
  }
  const edit = beside(call, place, ...statements);
  return edit && [edit];
}

function isAwaitedTogether({ source, node }: At): boolean {
  const [list, call] = source.ancestorsOf(node);
  return list?.type === 'ArrayExpression' && isCall(call) && dottedName(call.callee) === 'Promise.all';
}

function statementFor(step: NewStep, call: At, heal: Traced): NewStatement | undefined {
  const { source } = call;
  const literal = (text: string): string => toLiteral(text, source.quote);
  if (!('selector' in step)) {
    const page = pageOf(call, heal);
    // A frame has no keyboard, and no dialogs of its own.
    if (!page || !/page$|popup$/i.test(page)) return undefined;
    return step.gesture === 'escape'
      ? `await ${page}.keyboard.press(${literal('Escape')})`
      : `${page}.once(${literal('dialog')}, (dialog) => dialog.accept())`;
  }
  const locator = locatorCode(call, heal.typed.reveal(step.selector), heal);
  const given = givenTo(call, heal);
  if (!locator) return undefined;
  switch (step.gesture) {
    case 'fill': {
      const code = `await ${locator}.fill(${literal(step.text)})`;
      return step.isMadeUp ? { code, comment: 'A made-up value' } : code;
    }
    case 'escape-from':
      return `await ${locator}.press(${literal('Escape')})`;
    case 'choose-first':
      return { code: `await ${locator}.selectOption({ index: 1 })`, comment: 'A made-up choice' };
    case 'fill-part': {
      const part =
        given?.type === 'StringLiteral' ? literal(given.value.split('-')[step.part] ?? '') : DATE_PARTS[step.part];
      return `await ${locator}.fill(${part})`;
    }
    case 'choose': {
      if (!given || given.type === 'StringLiteral') return `await ${locator}.click()`;
      const general = locator.replace(/(?<=name: )(['"])(?:(?!\1).)*\1(?=[^()]*\)$)/, () => source.codeOf(given));
      return general === locator ? undefined : `await ${general}.click()`;
    }
    default:
      return `await ${locator}.${step.gesture}()`;
  }
}

/** The value that a step enters or selects. */
function givenTo({ node }: At, { finding }: Traced): Node | undefined {
  const argument = isCall(node) ? node.arguments[isFactory(finding.chain.at(-1)?.method) ? 0 : 1] : undefined;
  const given = argument && unwrap(argument);
  return given?.type === 'ObjectExpression' ? propertyOf(given, 'label') : given;
}

/** The code for the step's page, at the step or at one of its callers. */
function pageOf(call: At, { segments, step }: Traced): string | undefined {
  const known = pageAt(segments, call.node === step?.node ? segments.at(-1)?.receiver : call);
  const root = segments[0]?.receiver;
  return known ?? (root && nameOf(unwrap(root.node)) === 'page' ? pageInScope(call) : undefined);
}

/** Code for a selector. It goes on from as much of the step's own locator as it shares, so that parameters stay. */
function locatorCode(at: At, selector: string, heal: Traced): string | undefined {
  const { source, node } = at;
  const { segments, finding } = heal;
  const parts = partsOf(selector);
  const { links = [], receiver } = segments.at(-1) ?? {};
  const page = pageOf(at, heal);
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
  const from = start?.code ?? page;
  const calls = toCalls(rest, source.quote, page);
  // A helper would be left with the one item that it was seen with.
  const parameters = segments
    .flatMap((segment) => segment.links.flatMap(stringsOf))
    .filter((text) => needsOf(text).length > 0);
  const asked = parseSelector(finding.selector).flatMap(textsOf);
  const isParameter = ({ value }: { value: string }): boolean => parameters.some((text) => text.value.includes(value));
  const isForOneItem =
    !source.testAround(node) &&
    asked.filter(isParameter).some(({ value }) => rest.some((part) => part.source.includes(value)));
  return from && calls && !isForOneItem ? [from, ...calls].join('.') : undefined;
}
