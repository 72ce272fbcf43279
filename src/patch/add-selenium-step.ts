import type { Node } from '@babel/types';
import type { Suggestion } from '../events/finding.js';
import { toLiteral } from '../selector/literal.js';
import { argumentFor } from '../selector/selenium/by.js';
import { splitParts } from '../selector/selenium/parts.js';
import { descendants, isFunction, nameOf } from '../syntax/nodes.js';
import { beside } from './beside.js';
import type { Traced } from './choose-edits.js';
import type { Edit } from './fix-plan.js';
import { type At, findBinding } from './source/source-file.js';
import { isMethodCall, type MethodCall } from './trace/trace-chain.js';

/** Writes the clicks or the hover of a remedy before its step. An overlay may not come, so its click is for each match. */
export function addSeleniumStep(suggestion: Suggestion, step: At<MethodCall>, { typed }: Traced): Edit | undefined {
  const driver = driverAt(step);
  const byOf = (selector: string): string | undefined => {
    const [part, another] = splitParts(typed.reveal(selector));
    const method =
      part && (['linkText', 'xpath', 'css'] as const).find((next) => argumentFor(next, part) !== undefined);
    if (!part || another || !method || !driver) return undefined;
    const text = toLiteral(argumentFor(method, part) ?? '', step.source.quote);
    return findBinding(step, 'By') ? `By.${method}(${text})` : `{ ${method}: ${text} }`;
  };
  if (suggestion.kind === 'overlay-handler') {
    const by = byOf(suggestion.selector);
    const click = 'if (await control.isDisplayed()) await control.click()';
    return by
      ? beside(step, 'before', `for (const control of await ${driver}.findElements(${by})) ${click}`)
      : undefined;
  }
  if (suggestion.kind !== 'steps' || suggestion.place !== 'before') return undefined;
  const statements = suggestion.steps.flatMap((added) => {
    const by = 'selector' in added && byOf(added.selector);
    const element = `${driver}.findElement(${by})`;
    if (!by) return [];
    return `await ${added.gesture === 'hover' ? `${driver}.actions().move({ origin: await ${element} }).perform()` : `${element}.click()`}`;
  });
  return statements.length === suggestion.steps.length ? beside(step, 'before', ...statements) : undefined;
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
