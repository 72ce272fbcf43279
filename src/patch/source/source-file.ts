import { parseExpression } from '@babel/parser';
import type { CallExpression, Class, Node } from '@babel/types';
import type { SourceLocation } from '../../events/link.js';
import { addTo } from '../../portable/add-to.js';
import { unlessThrown } from '../../portable/errors.js';
import { type Binding, bindingIn } from '../../syntax/find-binding.js';
import type { Call } from '../../syntax/nodes.js';
import {
  childrenOf,
  descendants,
  endOf,
  isCall,
  isClass,
  isFunction,
  nameOf,
  startOf,
  unwrap,
} from '../../syntax/nodes.js';
import { countSyntaxErrors, parseSource } from '../../syntax/parse-source.js';
import type { Edit } from '../fix-plan.js';

/** A node, with the file that it is in. */
export interface At<Kind extends Node = Node> {
  source: SourceFile;
  node: Kind;
}

/** A parsed script or JSON file. The constructor throws if the text does not parse. */
export class SourceFile {
  readonly root: Node;
  readonly nodes: Node[];
  readonly calls: Call[];
  readonly classes: Class[];
  /** The quote that most of the file's strings use. */
  readonly quote: '"' | "'";
  readonly #parents = new Map<Node, Node>();
  readonly #onLine = new Map<number | undefined, Call[]>();
  readonly #named = new Map<string, Call[]>();

  constructor(
    readonly path: string,
    readonly file: string,
    readonly text: string,
    readonly editable: boolean,
  ) {
    this.root = parseFile(path, text);
    this.nodes = descendants(this.root);
    for (const node of this.nodes) for (const child of childrenOf(node)) this.#parents.set(child, node);
    this.calls = this.nodes.filter(isCall);
    for (const call of this.calls) {
      for (const line of new Set([call, nameNodeOf(call)].map(({ loc }) => loc?.start.line)))
        addTo(this.#onLine, line, call);
    }
    this.classes = this.nodes.filter(isClass);
    const quotes = this.nodes.filter((node) => node.type === 'StringLiteral').map((node) => text[startOf(node)]);
    this.quote = quotes.filter((quote) => quote === '"').length * 2 > quotes.length ? '"' : "'";
  }

  /** Whether an edited text of this file has no syntax error beyond those that were passed in the file itself. */
  acceptsText(edited: string): boolean {
    if (isJson(this.path)) return unlessThrown(() => parseFile(this.path, edited)) !== undefined;
    const errors = unlessThrown(() => countSyntaxErrors(this.path, edited));
    return errors === 0 || (errors !== undefined && errors <= countSyntaxErrors(this.path, this.text));
  }

  /** The calls of a function or method by its name. */
  callsOf(name: string): Call[] {
    const calls = this.#named.get(name) ?? this.calls.filter(({ callee }) => nameOf(callee) === name);
    this.#named.set(name, calls);
    return calls;
  }

  parentOf(node: Node): Node | undefined {
    return this.#parents.get(node);
  }

  /** Innermost first. */
  ancestorsOf(node: Node): Node[] {
    const parent = this.parentOf(node);
    return parent ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  codeOf(node: Node): string {
    return this.text.slice(startOf(node), endOf(node));
  }

  locationOf(node: Node): SourceLocation {
    return { file: this.file, line: node.loc?.start.line ?? 1, column: (node.loc?.start.column ?? 0) + 1 };
  }

  edit(start: number, end: number, after: string): Edit {
    return { start, before: this.text.slice(start, end), after };
  }

  /** The line break and indentation before a position that starts its line; otherwise ''. */
  breakBefore(position: number): string {
    const lineStart = this.text.lastIndexOf('\n', position - 1);
    return /\r?\n[ \t]*$/.exec(this.text.slice(Math.max(lineStart - 1, 0), position))?.[0] ?? '';
  }

  /** The call that a stack frame points at: at its name, or for an awaited caller at its start. */
  callAt({ line, column }: SourceLocation, accepts: (call: Call) => boolean = () => true): Call | undefined {
    // Line 0 stands for the file as a whole.
    if (line === 0) return undefined;
    const distance = (node: Node): number =>
      node.loc?.start.line === line ? Math.abs(node.loc.start.column + 1 - column) : Number.POSITIVE_INFINITY;
    let nearest: { call: Call; away: number } | undefined;
    for (const call of this.#onLine.get(line) ?? []) {
      const away = Math.min(distance(nameNodeOf(call)), distance(call) + 0.5);
      if (away < (nearest?.away ?? Number.POSITIVE_INFINITY) && accepts(call)) nearest = { call, away };
    }
    return nearest?.call;
  }

  /** The test whose body holds a node. A hook, a helper or a page object is in none. */
  testAround(node: Node): CallExpression | undefined {
    return this.ancestorsOf(node).find(
      (call): call is CallExpression =>
        call.type === 'CallExpression' &&
        call.arguments.length > 1 &&
        (/^(\w*[tT]est|it|setup)(\.(only|fail|slow))?$/.test(this.codeOf(call.callee)) || nameOf(call.callee) === 'it'),
    );
  }
}

const nameNodeOf = ({ callee }: Call): Node => (callee.type === 'MemberExpression' ? callee.property : callee);

const parseFile = (path: string, text: string): Node =>
  isJson(path) ? parseExpression(text, { attachComment: false }) : parseSource(path, text, { forgiving: true });

const isJson = (path: string): boolean => path.endsWith('.json');

export const findBinding = ({ source, node }: At, name: string): Binding | undefined =>
  bindingIn([node, ...source.ancestorsOf(node)], name);

/** The variable, field, property or function under whose name other code reaches an expression. */
export interface Holder extends At {
  name: string;
  /** Whether it is reached as `owner.name`. */
  isMember: boolean;
}

export function holderOf({ source, node }: At): Holder | undefined {
  for (const holder of [node, ...source.ancestorsOf(node)]) {
    const key = keyOf(holder);
    const name = nameOf(key);
    if (name === undefined || name === 'constructor') continue;
    // An option such as `{ name: 'Save' }` is nobody's way in.
    const object = holder.type === 'ObjectProperty' ? source.parentOf(holder) : undefined;
    const call = object && source.parentOf(object);
    if (isCall(call) && unwrap(call) === call) continue;
    const isMember = key?.type === 'MemberExpression' || 'key' in holder || holder.type === 'TSEnumMember';
    return { source, node: holder, name, isMember };
  }
  return undefined;
}

function keyOf(node: Node): Node | null | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  if ('key' in node) return node.key;
  return (node.type === 'VariableDeclarator' || node.type === 'TSEnumMember' || isFunction(node)) && 'id' in node
    ? node.id
    : undefined;
}
