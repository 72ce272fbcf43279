import type { Node, Program } from '@babel/types';
import MagicString from 'magic-string';
import { unlessThrown } from '../../portable/errors.js';
import { endOf, nameOf, startOf } from '../../syntax/nodes.js';
import { parseSource } from '../../syntax/parse-source.js';

const ENTRY = 'playwright-heal/config';

/** The config with `withHeal` around what it exports, or `undefined` if its text does not show what that is. */
export function wrapConfig(text: string, file: string): string | undefined {
  const program = unlessThrown(() => parseSource(file, text, { forgiving: true }));
  if (!program) return undefined;
  const codeOf = (node: Node): string => text.slice(startOf(node), endOf(node));
  const imports = program.body.filter((statement) => isImport(statement, codeOf(statement)));
  const ours = imports.find((statement) => codeOf(statement).includes(ENTRY));
  const code = program.body.filter((statement) => statement !== ours).map(codeOf);
  const isCalled = code.some((statement) => /\bwithHeal\(/.test(statement));
  // Imported and not called, or another function of that name: only the author knows what is meant.
  if (ours || isCalled) return ours && isCalled ? text : undefined;

  const [exported, ...others] = exportsOf(program);
  if (!exported || others.length > 0) return undefined;
  const quote = /['"]/.exec(imports[0] ? codeOf(imports[0]) : '')?.[0] ?? "'";
  const from = quote + ENTRY + quote;
  const line = exported.isModule ? `import { withHeal } from ${from}` : `const { withHeal } = require(${from})`;
  const last = imports.findLast((statement) => endOf(statement) <= startOf(exported.statement));
  const end = last && !codeOf(last).endsWith(';') ? '' : ';';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';

  const result = new MagicString(text);
  // A comment at the end of the last import's line stays with it.
  const rest = last && /^[ \t]*(\/\/.*)?(?=\r?\n)/.exec(text.slice(endOf(last)));
  if (last && rest) result.appendLeft(endOf(last) + rest[0].length, newline + line + end);
  else result.appendLeft(startOf(exported.statement), `${line};${newline}${newline}`);
  return result.appendRight(startOf(exported.value), 'withHeal(').appendLeft(endOf(exported.value), ')').toString();
}

const isImport = ({ type }: Node, code: string): boolean =>
  type === 'ImportDeclaration' || (type === 'VariableDeclaration' && /^[^=]*=\s*require\(/.test(code));

function exportsOf({ body }: Program): { statement: Node; value: Node; isModule: boolean }[] {
  return body.flatMap((statement) => {
    if (statement.type === 'ExportDefaultDeclaration') {
      const value: Node = statement.declaration;
      return value.type.endsWith('Declaration') ? [] : { statement: statement as Node, value, isModule: true };
    }
    if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression') return [];
    const { left, right } = statement.expression;
    const target = left.type === 'MemberExpression' && `${nameOf(left.object)}.${nameOf(left.property)}`;
    return target === 'module.exports' ? { statement, value: right, isModule: false } : [];
  });
}
