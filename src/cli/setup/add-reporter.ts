import type { Node, ObjectExpression, Program } from '@babel/types';
import MagicString from 'magic-string';
import { unlessThrown } from '../../portable/errors.js';
import { endOf, nameOf, startOf } from '../../syntax/nodes.js';
import { parseSource } from '../../syntax/parse-source.js';
import { NAME_DEPTH } from '../thresholds.js';

const REPORTER = 'playwright-heal/reporter';

/** The config with our reporter after the others, or `undefined` if its reporters cannot be told from its text. */
export function addReporter(text: string, file: string): string | undefined {
  const program = unlessThrown(() => parseSource(file, text, { forgiving: true }));
  const exported = program?.body.map(exportedBy).find(Boolean);
  if (!program || !exported) return undefined;
  const editor = new ConfigEditor(text, program);
  return editor.addToConfig(exported) ? editor.result.toString() : undefined;
}

function exportedBy(statement: Node): Node | undefined {
  if (statement.type === 'ExportDefaultDeclaration') return statement.declaration;
  if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression')
    return undefined;
  const { left, right } = statement.expression;
  return left.type === 'MemberExpression' && `${nameOf(left.object)}.${nameOf(left.property)}` === 'module.exports'
    ? right
    : undefined;
}

/** Each `add…` gives whether the reporter is now certain to be there. */
class ConfigEditor {
  readonly result: MagicString;
  private readonly quoted: (word: string) => string;
  private readonly entry: string;

  constructor(
    private readonly text: string,
    private readonly program: Program,
  ) {
    this.result = new MagicString(text);
    const quote = /(['"])@playwright\/test/.exec(text)?.[1] ?? "'";
    this.quoted = (word) => quote + word + quote;
    this.entry = `[${this.quoted(REPORTER)}]`;
  }

  addToConfig(given: Node): boolean {
    const config = this.valueOf(given);
    if (config.type === 'CallExpression' && nameOf(config.callee) === 'defineConfig') {
      const last = config.arguments.at(-1);
      return last !== undefined && this.addToObject(this.valueOf(last), config.arguments.length > 1);
    }
    return this.addToObject(config, false);
  }

  private addToObject(config: Node, extendsAnother: boolean): boolean {
    if (config.type !== 'ObjectExpression') return false;
    // Whichever of `reporter` and a spread comes last decides.
    const deciding = config.properties.findLast(
      (each) => each.type === 'SpreadElement' || nameOf(each.key) === 'reporter',
    );
    if (deciding) return deciding.type === 'ObjectProperty' && this.addToReporters(deciding.value);
    if (!extendsAnother) this.addProperty(config);
    return !extendsAnother;
  }

  /** Keeps the reporter that Playwright picks when none is named. */
  private addProperty(config: ObjectExpression): void {
    const property = `reporter: [[process.env.CI ? ${this.quoted('dot')} : ${this.quoted('list')}], ${this.entry}]`;
    this.append(config, config.properties.at(-1), property);
  }

  private addToReporters(given: Node): boolean {
    const reporters = this.valueOf(given);
    if (reporters.type === 'ConditionalExpression')
      return this.addToReporters(reporters.consequent) && this.addToReporters(reporters.alternate);
    if (reporters.type === 'StringLiteral') {
      if (reporters.value !== REPORTER)
        this.result.appendLeft(startOf(given), '[[').appendLeft(endOf(given), `], ${this.entry}]`);
      // `{ reporter }` has no room for a list around its value.
      return reporters === given || /[:?]\s*$/.test(this.text.slice(0, startOf(given)));
    }
    if (reporters.type !== 'ArrayExpression') return false;
    const isThere = reporters.elements.some(
      (each) => each?.type === 'ArrayExpression' && each.elements[0] && nameOf(each.elements[0]) === REPORTER,
    );
    if (!isThere) this.append(reporters, reporters.elements.at(-1) ?? undefined, this.entry);
    return true;
  }

  /** On a line of its own if the last item has one. */
  private append(list: Node, last: Node | undefined, item: string): void {
    if (!last) {
      this.result.appendLeft(startOf(list) + 1, item);
      return;
    }
    const lineStart = /\r?\n[ \t]*$/.exec(this.text.slice(0, startOf(last)))?.[0];
    const closing = last.extra?.parenthesized ? (/^\s*\)/.exec(this.text.slice(endOf(last)))?.[0].length ?? 0) : 0;
    const end = endOf(last) + closing;
    const commaAndComment = lineStart && /^,[ \t]*(\/\/.*)?(?=\r?\n)/.exec(this.text.slice(end))?.[0];
    if (commaAndComment) this.result.appendLeft(end + commaAndComment.length, `${lineStart}${item},`);
    else this.result.appendLeft(end, `,${lineStart ?? ' '}${item}`);
  }

  /** Looks through type assertions, and through names declared at the top of the file. */
  private valueOf(node: Node, depth = 0): Node {
    if (node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression')
      return this.valueOf(node.expression, depth);
    if (node.type !== 'Identifier' || depth > NAME_DEPTH) return node;
    const declared = this.program.body
      .map((each) => (each.type === 'ExportNamedDeclaration' ? each.declaration : each))
      .flatMap((each) => (each?.type === 'VariableDeclaration' && each.kind === 'const' ? each.declarations : []))
      .find(({ id }) => nameOf(id) === node.name);
    return declared?.init ? this.valueOf(declared.init, depth + 1) : node;
  }
}
