import type { Statement, StringLiteral } from '@babel/types';
import MagicString from 'magic-string';
import { unlessThrown } from '../../portable/errors.js';
import { endOf, nameOf, startOf } from '../../syntax/nodes.js';
import { parseSource } from '../../syntax/parse-source.js';

const PLAYWRIGHT = ['@playwright/test', 'playwright/test'];

/**
 * The file with `test` taken from playwright-heal, or `undefined` if it does not parse. A spec that takes `test`
 * from a fixtures file stays as it is, and so does a page object that takes only types and `expect`.
 */
export function switchImports(text: string, file: string): string | undefined {
  if (!PLAYWRIGHT.some((name) => text.includes(name))) return text;
  const program = unlessThrown(() => parseSource(file, text, { forgiving: true }));
  if (!program) return undefined;
  const imports = program.body.flatMap(importsOf).filter(({ source }) => PLAYWRIGHT.includes(source.value));
  const takesTest = imports.some(({ names }) => names.includes('test'));
  const result = new MagicString(text);
  for (const { source, names } of imports) {
    if (!names.includes('test') && !(takesTest && names.includes('expect'))) continue;
    result.update(startOf(source) + 1, endOf(source) - 1, 'playwright-heal');
  }
  return result.toString();
}

/** What a statement takes from which module. The default export, and the whole module, count as `test`. */
function importsOf(statement: Statement): { source: StringLiteral; names: (string | undefined)[] }[] {
  switch (statement.type) {
    case 'ImportDeclaration': {
      const values = statement.specifiers.filter(
        (each) => each.type !== 'ImportSpecifier' || each.importKind !== 'type',
      );
      const names = values.map((each) => (each.type === 'ImportSpecifier' ? nameOf(each.imported) : 'test'));
      return statement.importKind === 'type' ? [] : [{ source: statement.source, names }];
    }
    case 'ExportAllDeclaration':
      return statement.exportKind === 'type' ? [] : [{ source: statement.source, names: ['test'] }];
    case 'ExportNamedDeclaration': {
      const names = statement.specifiers.map((each) => (each.type === 'ExportSpecifier' ? nameOf(each.local) : 'test'));
      return statement.source && statement.exportKind !== 'type' ? [{ source: statement.source, names }] : [];
    }
    case 'VariableDeclaration':
      return statement.declarations.flatMap(({ id, init }) => {
        const call = init?.type === 'MemberExpression' ? init.object : init;
        const [source] = call?.type === 'CallExpression' && nameOf(call.callee) === 'require' ? call.arguments : [];
        if (source?.type !== 'StringLiteral') return [];
        if (init?.type === 'MemberExpression') return [{ source, names: [nameOf(init.property)] }];
        const keys = id.type === 'ObjectPattern' ? id.properties : [id];
        return [{ source, names: keys.map((key) => (key.type === 'ObjectProperty' ? nameOf(key.key) : 'test')) }];
      });
    default:
      return [];
  }
}
