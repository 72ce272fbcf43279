import type { Node, Program } from '@babel/types';
import MagicString from 'magic-string';
import { unlessThrown } from '../../portable/errors.js';
import { descendants, dottedName, endOf, startOf } from '../../syntax/nodes.js';
import { parseSource } from '../../syntax/parse-source.js';

const ENTRY = 'playwright-heal/config';

/** The config with `withHeal` around what it exports, or why its text does not allow that. */
export function wrapConfig(text: string, file: string): string | { why: string } {
  const program = unlessThrown(() => parseSource(file, text, { forgiving: true }));
  if (!program) return { why: 'it cannot be parsed' };
  const codeOf = (node: Node): string => text.slice(startOf(node), endOf(node));
  const imports = program.body.filter((statement) => isImport(statement, codeOf(statement)));
  const ours = imports.find((statement) => codeOf(statement).includes(ENTRY));
  const code = program.body.filter((statement) => statement !== ours).map(codeOf);
  const isCalled = code.some((statement) => /\bwithHeal\(/.test(statement));
  // Imported and not called, or another function of that name: only the author knows what is meant.
  if (ours && isCalled) return text;
  if (ours || isCalled)
    return { why: ours ? `it imports ${ENTRY} but does not call withHeal` : 'it has another withHeal' };

  const exported = exportOf(program);
  if (!exported) return { why: 'it has no "export default" of a value, and does not assign module.exports' };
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
  const { value } = exported;
  if (value) return result.appendRight(startOf(value), 'withHeal(').appendLeft(endOf(value), ')').toString();
  const gap = newline.repeat(text.endsWith('\n') ? 1 : 2);
  return result.append(`${gap}module.exports = withHeal(module.exports)${end}${newline}`).toString();
}

const isImport = ({ type }: Node, code: string): boolean =>
  type === 'ImportDeclaration' || (type === 'VariableDeclaration' && /^[^=]*=\s*require\(/.test(code));

interface Export {
  /** The first statement that exports. */
  statement: Node;
  /** Left out if only the end of the file has the final value. */
  value?: Node;
  isModule: boolean;
}

function exportOf({ body }: Program): Export | undefined {
  const byDefault = body.find((statement) => statement.type === 'ExportDefaultDeclaration');
  if (byDefault) {
    const value: Node = byDefault.declaration;
    return value.type.endsWith('Declaration') ? undefined : { statement: byDefault, value, isModule: true };
  }
  const assignments = body.flatMap((statement) =>
    descendants(statement).flatMap((node) =>
      node.type === 'AssignmentExpression' && dottedName(node.left) === 'module.exports' ? { statement, node } : [],
    ),
  );
  const [first, second] = assignments;
  if (!first) return undefined;
  const { statement, node } = first;
  const isSure = !second && statement.type === 'ExpressionStatement' && statement.expression === node;
  return { statement, isModule: false, ...(isSure && { value: node.right }) };
}
