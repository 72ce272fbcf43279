import type { Node } from '@babel/types';
import type { Suggestion } from '../events/finding.js';
import { toLiteral } from '../selector/literal.js';
import { argumentFor, BY } from '../selector/selenium/by.js';
import { toWritten, WDIO_SYNTAX } from '../selector/wdio/written.js';
import { descendants, isFunction, nameOf } from '../syntax/nodes.js';
import { beside } from './beside.js';
import type { Traced } from './choose-edits.js';
import type { Edit } from './fix-plan.js';
import { type At, findBinding } from './source/source-file.js';
import { isMethodCall, type MethodCall } from './trace/trace-chain.js';

/** The code with which a WebDriver client uses a selector. */
interface Code {
  all: string;
  click: string;
  hover: string;
}

/** Writes the clicks or the hover of a remedy before its step. An overlay may not come, so its click is for each match. */
export function addSearchStep(suggestion: Suggestion, step: At<MethodCall>, heal: Traced): Edit | undefined {
  const codeFor = (selector: string): Code | undefined =>
    (BY.owns(heal.finding.selector) ? seleniumCode : wdioCode)(heal.typed.reveal(selector), step);
  if (suggestion.kind === 'overlay-handler') {
    const code = codeFor(suggestion.selector);
    const click = 'if (await control.isDisplayed()) await control.click()';
    return code && beside(step, 'before', `for (const control of await ${code.all}) ${click}`);
  }
  if (suggestion.kind !== 'steps' || suggestion.place !== 'before') return undefined;
  const statements = suggestion.steps.flatMap((added) => {
    const code = 'selector' in added && codeFor(added.selector);
    return code ? `await ${added.gesture === 'hover' ? code.hover : code.click}` : [];
  });
  return statements.length === suggestion.steps.length ? beside(step, 'before', ...statements) : undefined;
}

function seleniumCode(selector: string, step: At<MethodCall>): Code | undefined {
  const driver = driverAt(step, /^(findElements?|wait|get)$/);
  const [part, another] = BY.split(selector);
  const method = part && (['linkText', 'xpath', 'css'] as const).find((next) => argumentFor(next, part) !== undefined);
  if (!part || another || !method || !driver) return undefined;
  const text = toLiteral(argumentFor(method, part) ?? '', step.source.quote);
  const by = findBinding(step, 'By') ? `By.${method}(${text})` : `{ ${method}: ${text} }`;
  const element = `${driver}.findElement(${by})`;
  return {
    all: `${driver}.findElements(${by})`,
    click: `${element}.click()`,
    hover: `${driver}.actions().move({ origin: await ${element} }).perform()`,
  };
}

function wdioCode(selector: string, step: At<MethodCall>): Code | undefined {
  const [part, another] = WDIO_SYNTAX.split(selector);
  const written = part && !another ? toWritten(part) : undefined;
  if (written === undefined) return undefined;
  // A file that imports `$` need not import `$$`, but it is a global too.
  const driver = driverAt(step, /^\$\$?$/);
  const search = (name: string): string =>
    `${driver ? `${driver}.` : ''}${name}(${toLiteral(written, step.source.quote)})`;
  return { all: search('$$'), click: `${search('$')}.click()`, hover: `${search('$')}.moveTo()` };
}

/** The code by which the step's function names the driver in calls of these methods, if it names just one. */
function driverAt({ source, node }: At<MethodCall>, methods: RegExp): string | undefined {
  const around: Node = source.ancestorsOf(node).find(isFunction) ?? node;
  const names = descendants(around)
    .filter(isMethodCall)
    .filter(({ callee }) => methods.test(nameOf(callee) ?? ''))
    .map(({ callee }) => source.codeOf(callee.object))
    .filter((code) => /^[\w.#]*(driver|browser)$/i.test(code));
  return new Set(names).size === 1 ? names[0] : undefined;
}
