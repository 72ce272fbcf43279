import type { Suggestion } from '../events/finding.js';
import { toLiteral } from '../selector/literal.js';
import { isFactory, toCode } from '../selector/playwright/calls.js';
import { isSelenium } from '../selector/selenium/parts.js';
import { descendants, endOf, nameOf, propertyOf, startOf, unwrap } from '../syntax/nodes.js';
import { addSeleniumStep, describeForSelenium } from './add-selenium-step.js';
import { addHandler, addStep, toTwoClicks } from './add-step.js';
import type { Traced } from './choose-edits.js';
import type { Edit, SuggestedFix } from './fix-plan.js';
import { writeString } from './rewrite/write-string.js';
import type { At } from './source/source-file.js';
import { originOf, shortId, toChange } from './to-fixes.js';
import type { MethodCall } from './trace/trace-chain.js';

/** The source edit that would make a remedy needless: a step, an overlay handler, a timeout or an expected text. */
export function suggestRemedy(heal: Traced, suggestion: Suggestion): SuggestedFix[] {
  const { step, finding, typed } = heal;
  const [place] = finding.stack;
  if (!place) return [];
  const { kind } = suggestion;
  const [words, edit] = isSelenium(finding.selector) ? [describeForSelenium, addSeleniumStep] : [describe, editFor];
  const text = words(suggestion);
  const edits = step?.source.editable ? [edit(suggestion, step, heal) ?? []].flat() : [];
  if (step && edits.length > 0 && !edits.some(({ before, after }) => typed.wouldWrite(before, after)))
    return [{ ...toChange(step.source, edits, [heal]), kind, text }];
  const { file, line } = place;
  return [{ id: shortId([file, line, text]), kind, file, line, text, ...originOf([heal]) }];
}

function describe(suggestion: Suggestion): string {
  switch (suggestion.kind) {
    case 'overlay-handler':
      return `Close the overlay with page.addLocatorHandler, by a click on ${toCode(suggestion.selector)}.`;
    case 'step':
      if (suggestion.gesture === 'escape') return 'Press Escape before this step.';
      return `${suggestion.gesture === 'hover' ? 'Hover over' : 'Click'} ${toCode(suggestion.selector)} before this step.`;
    case 'listbox':
      return 'Open the list with a click, and click the option.';
    case 'timeout':
      return `Give this step a timeout of ${Math.ceil(suggestion.ms)} ms.`;
    default:
      return `Expect ${toLiteral(suggestion.to)} in place of ${toLiteral(suggestion.from)}.`;
  }
}

function editFor(suggestion: Suggestion, step: At<MethodCall>, heal: Traced): Edit | Edit[] | undefined {
  if (suggestion.kind === 'step') return addStep(step, suggestion, heal);
  if (suggestion.kind === 'listbox') return toTwoClicks(step, suggestion.exact, heal);
  if (suggestion.kind === 'overlay-handler') return addHandler(step, suggestion.selector, heal);
  if (suggestion.kind === 'timeout') return setTimeoutOf(step, Math.ceil(suggestion.ms), heal);
  const [literal, ...others] = step.node.arguments
    .flatMap((argument) => descendants(argument))
    .filter((node) => node.type === 'StringLiteral' && node.value === suggestion.from);
  return literal && others.length === 0 ? writeString(step.source, literal, suggestion.to) : undefined;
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
