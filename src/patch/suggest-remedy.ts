import type { NewStep, Suggestion } from '../events/finding.js';
import { dialectOf, isSearch } from '../selector/dialects.js';
import { toLiteral } from '../selector/literal.js';
import { isFactory } from '../selector/playwright/calls.js';
import { endOf, nameOf, propertyOf, startOf, unwrap } from '../syntax/nodes.js';
import { addSearchStep } from './add-search-step.js';
import { addHandler, toTwoClicks } from './add-step.js';
import type { Traced } from './choose-edits.js';
import type { Edit, SuggestedFix } from './fix-plan.js';
import { replaceWords } from './replace-words.js';
import type { At } from './source/source-file.js';
import { originOf, shortId, toChange } from './to-fixes.js';
import type { MethodCall } from './trace/trace-chain.js';
import { type Places, type Written, writeSteps } from './write-steps.js';

/** The source edit that would make a remedy needless: steps, an overlay handler, a timeout or an expectation. */
export function suggestRemedy(heal: Traced, suggestion: Suggestion, places: Places): SuggestedFix[] {
  const { finding, typed } = heal;
  const [place] = finding.stack;
  if (!place) return [];
  const { kind } = suggestion;
  const text = describe(suggestion, finding.selector);
  const written = write(suggestion, heal, places);
  if (written && !written.edits.some(({ before, after }) => typed.wouldWrite(before, after)))
    return [{ ...toChange(written.source, written.edits, [heal]), kind, text }];
  const { file, line } = place;
  return [{ id: shortId([file, line, text]), kind, file, line, text, ...originOf([heal]) }];
}

function describe(suggestion: Suggestion, stale: string): string {
  const code = dialectOf(stale).toCode;
  switch (suggestion.kind) {
    case 'overlay-handler':
      return `Close the overlay ${isSearch(stale) ? 'before this step' : 'with page.addLocatorHandler'}, by a click on ${code(suggestion.selector)}.`;
    case 'steps': {
      const steps = suggestion.steps.map(
        (step) => `${GESTURES[step.gesture]}${'selector' in step ? ` ${code(step.selector)}` : ''}`,
      );
      const side = { before: 'Before', after: 'After', instead: 'In place of' }[suggestion.place];
      return steps.length > 0 ? `${side} this step, ${steps.join(', and then ')}.` : 'Remove this step.';
    }
    case 'route':
      return `Open ${toLiteral(suggestion.to)} in place of ${toLiteral(suggestion.from)}.`;
    case 'listbox':
      return 'Open the list with a click, and click the option.';
    case 'timeout': {
      const ms = Math.ceil(suggestion.ms);
      return isSearch(stale) ? `Before this step, wait for up to ${ms} ms.` : `Give this step a timeout of ${ms} ms.`;
    }
    default:
      return `Expect ${toLiteral(suggestion.to)} in place of ${toLiteral(suggestion.from)}.`;
  }
}

const GESTURES: Record<NewStep['gesture'], string> = {
  click: 'click',
  hover: 'hover over',
  choose: 'click',
  'choose-first': 'choose an option in',
  fill: 'fill',
  'fill-part': 'fill',
  escape: 'press Escape',
  'escape-from': 'press Escape in',
  'accept-dialog': "have the browser's question accepted",
};

function write(suggestion: Suggestion, heal: Traced, places: Places): Written | undefined {
  const { step, finding } = heal;
  if (!step) return undefined;
  const atStep = (edits: Edit | Edit[] | undefined): Written | undefined =>
    edits && step.source.editable ? { source: step.source, edits: [edits].flat() } : undefined;
  if (isSearch(finding.selector) && suggestion.kind !== 'expected-text')
    return atStep(addSearchStep(suggestion, step, heal));
  switch (suggestion.kind) {
    case 'steps':
      return writeSteps(suggestion, heal, places);
    case 'route':
    case 'expected-text':
      return replaceWords([suggestion.from, suggestion.to], heal, places.sources);
    case 'listbox':
      return atStep(toTwoClicks(step, suggestion.name, heal));
    case 'overlay-handler':
      return atStep(addHandler(step, suggestion.selector, heal));
    default:
      return atStep(setTimeoutOf(step, Math.ceil(suggestion.ms), heal));
  }
}

const NO_VALUE =
  /^(click|dblclick|tap|hover|focus|blur|clear|check|uncheck|selectText|scrollIntoViewIfNeeded|waitFor|waitForSelector|textContent|inner(Text|HTML)|inputValue|reload|goBack|goForward|toBe[A-Z]\w+)$/;
const ONE_VALUE =
  /^(goto|waitForURL|fill|type|press|pressSequentially|setChecked|selectOption|setInputFiles|dragTo|getAttribute|to(Have|Contain)(Text|Value|Values|Count|Class|Id|Role|URL|Title|Accessible\w+))$/;
const TWO_VALUES = /^toHave(CSS|JSProperty|Attribute)$/;

function setTimeoutOf({ source, node }: At<MethodCall>, ms: number, { finding }: Traced): Edit | undefined {
  const method = nameOf(node.callee) ?? '';
  const values = [NO_VALUE, ONE_VALUE, TWO_VALUES].findIndex((pattern) => pattern.test(method));
  const takesSelector = finding.chain.length > 0 && !isFactory(finding.chain.at(-1)?.method ?? '');
  const index = values + Number(takesSelector);
  if (values < 0 || node.arguments.length < index) return undefined;
  const given = node.arguments[index];
  if (!given) {
    const last = node.arguments.at(-1);
    if (last?.extra?.parenthesized || last?.type === 'SpreadElement') return undefined;
    const end = last ? endOf(last) : endOf(node) - 1;
    return source.edit(end, end, `${last ? ', ' : ''}{ timeout: ${ms} }`);
  }
  const options = unwrap(given);
  if (options.type !== 'ObjectExpression') return undefined;
  const timeout = propertyOf(options, 'timeout');
  if (timeout)
    return timeout.type === 'NumericLiteral' ? source.edit(startOf(timeout), endOf(timeout), String(ms)) : undefined;
  const last = options.properties.at(-1);
  if (!last) return source.edit(startOf(options), endOf(options), `{ timeout: ${ms} }`);
  return source.edit(endOf(last), endOf(last), `,${source.breakBefore(startOf(last)) || ' '}timeout: ${ms}`);
}
