import { unlessThrown } from '../../portable/errors.js';
import { fromWritten, WDIO_SYNTAX } from '../../selector/wdio/written.js';

/** The selector for a call of `$` that is written as code, or for the string that it takes. The code is never run. */
export async function readLocator(written: string, isNative: boolean): Promise<string> {
  const part = fromWritten(/^\s*\$\$?\(/.test(written) ? await stringIn(written) : written, isNative);
  if (!part)
    throw new Error("a locator must be one call of $ with a literal, such as $('.save'), or that literal's text");
  return WDIO_SYNTAX.join([part]);
}

async function stringIn(code: string): Promise<string | undefined> {
  const { parseSource } = await import('../../syntax/parse-source.js');
  const [statement, ...more] = unlessThrown(() => parseSource('locator.js', code).body) ?? [];
  const call = statement?.type === 'ExpressionStatement' && more.length === 0 ? statement.expression : undefined;
  const [argument] = call?.type === 'CallExpression' && call.callee.type === 'Identifier' ? call.arguments : [];
  return argument?.type === 'StringLiteral' ? argument.value : undefined;
}
