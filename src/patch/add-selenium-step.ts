import type { Node } from '@babel/types';
import type { Suggestion } from '../events/finding.js';
import { toLiteral } from '../selector/literal.js';
import { argumentFor } from '../selector/selenium/by.js';
import { SELENIUM } from '../selector/selenium/dialect.js';
import { splitParts } from '../selector/selenium/parts.js';
import { descendants, isFunction, nameOf } from '../syntax/nodes.js';
import { beside } from './add-step.js';
import type { Traced } from './choose-edits.js';
import type { Edit } from './fix-plan.js';
import { type At, findBinding } from './source/source-file.js';
import { isMethodCall, type MethodCall } from './trace/trace-chain.js';

export function describeForSelenium(suggestion: Suggestion): string {
  if (suggestion.kind === 'timeout') return `Before this step, wait for up to ${Math.ceil(suggestion.ms)} ms.`;
  if (!('selector' in suggestion)) return 'Press Escape before this step.';
  const control = SELENIUM.toCode(suggestion.selector);
  if (suggestion.kind === 'overlay-handler') return `Close the overlay before this step, by a click on ${control}.`;
  return `${suggestion.gesture === 'hover' ? 'Hover over' : 'Click'} ${control} before this step.`;
}

/** Writes the click or the hover of a remedy before its step. An overlay may not come, so its click is for each match. */
export function addSeleniumStep(suggestion: Suggestion, step: At<MethodCall>, { typed }: Traced): Edit | undefined {
  const [part, another] = 'selector' in suggestion ? splitParts(typed.reveal(suggestion.selector)) : [];
  const method = part && (['linkText', 'xpath', 'css'] as const).find((next) => argumentFor(next, part) !== undefined);
  const driver = driverAt(step);
  if (!part || another || !method || !driver) return undefined;
  const text = toLiteral(argumentFor(method, part) ?? '', step.source.quote);
  const by = findBinding(step, 'By') ? `By.${method}(${text})` : `{ ${method}: ${text} }`;
  if (suggestion.kind === 'overlay-handler')
    return beside(
      step,
      'before',
      `for (const control of await ${driver}.findElements(${by})) if (await control.isDisplayed()) await control.click()`,
    );
  const element = `${driver}.findElement(${by})`;
  const isHover = suggestion.kind === 'step' && suggestion.gesture === 'hover';
  const code = isHover ? `${driver}.actions().move({ origin: await ${element} }).perform()` : `${element}.click()`;
  return beside(step, 'before', `await ${code}`);
}

/** The code by which the step's function names the driver, if it names just one. */
function driverAt({ source, node }: At<MethodCall>): string | undefined {
  const around: Node = source.ancestorsOf(node).find(isFunction) ?? node;
  const names = descendants(around)
    .filter(isMethodCall)
    .filter(({ callee }) => /^(findElements?|wait|get)$/.test(nameOf(callee) ?? ''))
    .map(({ callee }) => source.codeOf(callee.object))
    .filter((code) => /^[\w.#]*(driver|browser)$/i.test(code));
  return new Set(names).size === 1 ? names[0] : undefined;
}
