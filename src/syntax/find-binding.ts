import type { Node } from '@babel/types';
import { isFunction, nameOf } from './nodes.js';

/** Where a name is declared. */
export interface Binding {
  /** A declarator, an import specifier, a declaration, or the parameter as it is written. */
  declaration: Node;
  /** The keys that lead to the name through a destructuring pattern. */
  path: string[];
  /** The block, loop or function in which the name holds. */
  scope: Node;
}

/** `around` is the place where the name is used and the nodes that hold it, innermost first. */
export function bindingIn(around: Node[], name: string): Binding | undefined {
  for (const scope of around) {
    for (const declaration of declarationsIn(scope)) {
      const path = keysTo(name, patternOf(declaration));
      if (path) return { declaration, path, scope };
    }
  }
  return undefined;
}

/** The names that a block, a loop, a function or a `catch` declares. */
export const namesDeclaredIn = (scope: Node): string[] =>
  declarationsIn(scope).flatMap((declaration) => namesIn(patternOf(declaration)));

/** The names that a pattern binds, or that an assignment to it changes: `a` for `a.b`. */
export function namesIn(pattern: Node | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'MemberExpression':
    case 'OptionalMemberExpression':
      return namesIn(pattern.object);
    case 'TSAsExpression':
    case 'TSNonNullExpression':
      return namesIn(pattern.expression);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((entry) => namesIn(entry.type === 'RestElement' ? entry : entry.value));
    default:
      return [];
  }
}

function declarationsIn(scope: Node): Node[] {
  if (isFunction(scope)) return scope.params;
  switch (scope.type) {
    case 'Program':
    case 'BlockStatement':
    case 'TSModuleBlock':
      return scope.body.flatMap(declaredBy);
    case 'SwitchCase':
      return scope.consequent.flatMap(declaredBy);
    case 'ForOfStatement':
    case 'ForInStatement':
      return declaredBy(scope.left);
    case 'ForStatement':
      return declaredBy(scope.init);
    case 'CatchClause':
      return scope.param ? [scope.param] : [];
    default:
      return [];
  }
}

function declaredBy(statement: Node | null | undefined): Node[] {
  switch (statement?.type) {
    case 'VariableDeclaration':
      return statement.declarations;
    case 'ImportDeclaration':
      return statement.specifiers;
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return declaredBy(statement.declaration);
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSModuleDeclaration':
      return [statement];
    default:
      return [];
  }
}

function patternOf(declaration: Node): Node | null | undefined {
  if ('local' in declaration) return declaration.local;
  return 'id' in declaration ? declaration.id : declaration;
}

// A rest element gets a key that nothing has: its name is bound, but leads nowhere.
function keysTo(name: string, pattern: Node | null | undefined): string[] | undefined {
  const within = (key: string, inner: Node | null): string[] | undefined => {
    const rest = keysTo(name, inner);
    return rest && [key, ...rest];
  };
  switch (pattern?.type) {
    case 'Identifier':
      return pattern.name === name ? [] : undefined;
    case 'AssignmentPattern':
      return keysTo(name, pattern.left);
    case 'TSParameterProperty':
      return keysTo(name, pattern.parameter);
    case 'RestElement':
      return within('...', pattern.argument);
    case 'ArrayPattern':
      return pattern.elements.map((element, index) => within(String(index), element)).find(Boolean);
    case 'ObjectPattern':
      return pattern.properties
        .map((entry) =>
          entry.type === 'RestElement' ? keysTo(name, entry) : within(nameOf(entry.key) ?? '...', entry.value),
        )
        .find(Boolean);
    default:
      return undefined;
  }
}
