import type { Node, Program } from '@babel/types';
import MagicString from 'magic-string';
import { unlessThrown } from '../../portable/errors.js';
import { descendants, dottedName, endOf, startOf } from '../../syntax/nodes.js';
import { parseSource } from '../../syntax/parse-source.js';

type Entry = 'playwright-heal/config' | 'playwright-heal/wdio';

/** The config with `withHeal` around what it exports, or why its text does not allow that. */
export function wrapConfig(
  text: string,
  file: string,
  entry: Entry = 'playwright-heal/config',
): string | { why: string } {
  const program = unlessThrown(() => parseSource(file, text, { forgiving: true }));
  if (!program) return { why: 'it cannot be parsed' };
  const codeOf = (node: Node): string => text.slice(startOf(node), endOf(node));
  const imports = program.body.filter((statement) => isImport(statement, codeOf(statement)));
  const ours = imports.find((statement) => codeOf(statement).includes(entry));
  const code = program.body.filter((statement) => statement !== ours).map(codeOf);
  const isCalled = code.some((statement) => /\bwithHeal\(/.test(statement));
  // Imported and not called, or another function of that name: only the author knows what is meant.
  if (ours && isCalled) return text;
  if (ours || isCalled)
    return { why: ours ? `it imports ${entry} but does not call withHeal` : 'it has another withHeal' };

  const isWdio = entry.endsWith('wdio');
  const exported = isWdio ? configExportOf(program) : defaultExportOf(program);
  const [declared, assigned] = isWdio
    ? ['"export const config"', 'exports.config']
    : ['"export default" of a value', 'module.exports'];
  if (!exported) return { why: `it has no ${declared}, and does not assign ${assigned}` };
  const quote = /['"]/.exec(imports[0] ? codeOf(imports[0]) : '')?.[0] ?? "'";
  const from = quote + entry + quote;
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
  return result.append(`${gap}${assigned} = withHeal(${assigned})${end}${newline}`).toString();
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

function defaultExportOf({ body }: Program): Export | undefined {
  const byDefault = body.find((statement) => statement.type === 'ExportDefaultDeclaration');
  if (byDefault) {
    const value: Node = byDefault.declaration;
    return value.type.endsWith('Declaration') ? undefined : { statement: byDefault, value, isModule: true };
  }
  return assignmentOf(body, /^module\.exports$/);
}

function configExportOf({ body }: Program): Export | undefined {
  for (const statement of body) {
    const declared = statement.type === 'ExportNamedDeclaration' && statement.declaration;
    const { init } =
      (declared &&
        declared.type === 'VariableDeclaration' &&
        declared.declarations.find(({ id }) => dottedName(id) === 'config')) ||
      {};
    if (init) return { statement, value: init, isModule: true };
  }
  return assignmentOf(body, /^(module\.)?exports\.config$/);
}

function assignmentOf(body: Program['body'], target: RegExp): Export | undefined {
  const assignments = body.flatMap((statement) =>
    descendants(statement).flatMap((node) =>
      node.type === 'AssignmentExpression' && target.test(dottedName(node.left) ?? '') ? { statement, node } : [],
    ),
  );
  const [first, second] = assignments;
  if (!first) return undefined;
  const { statement, node } = first;
  const isSure = !second && statement.type === 'ExpressionStatement' && statement.expression === node;
  return { statement, isModule: false, ...(isSure && { value: node.right }) };
}
