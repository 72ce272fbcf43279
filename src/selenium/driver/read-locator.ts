import { By } from 'selenium-webdriver';
import { unlessThrown } from '../../portable/errors.js';
import { BY, fromWire, METHODS } from '../../selector/selenium/by.js';

/** The selector for a `By` that is written as code, or for plain CSS. The code is never run. */
export async function readLocator(written: string): Promise<string> {
  if (!/^\s*By\s*\./.test(written)) return BY.join([{ how: 'css', body: written }]);
  const [{ parseSource }, { nameOf }] = await Promise.all([
    import('../../syntax/parse-source.js'),
    import('../../syntax/nodes.js'),
  ]);
  const [statement, ...more] = unlessThrown(() => parseSource('locator.js', written).body) ?? [];
  const call = statement?.type === 'ExpressionStatement' && more.length === 0 ? statement.expression : undefined;
  const [argument] = call?.type === 'CallExpression' ? call.arguments : [];
  const method = METHODS.find((name) => call?.type === 'CallExpression' && name === nameOf(call.callee));
  const part = method && argument?.type === 'StringLiteral' && fromWire(By[method](argument.value));
  if (!part) throw new Error("a locator must be one call of By with a literal, such as By.css('.save')");
  return BY.join([part]);
}
