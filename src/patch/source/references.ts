import { addTo } from '../../portable/add-to.js';
import { nameOf, unwrap } from '../../syntax/nodes.js';
import { follow, settle } from './follow.js';
import { type At, findBinding, type Holder, type SourceFile } from './source-file.js';
import type { Sources } from './sources.js';
import type { Trail } from './trail.js';
import { DEPTH } from './trail.js';
import { shallow, type Value, valueAt } from './value.js';

const known = new WeakMap<Sources, Map<string, References>>();

/** Where the mentions of one name lead. Each file is read once, however many definitions have that name. */
export class References {
  readonly #read = new Set<SourceFile>();
  readonly #into = new Map<SourceFile, { user: At; target: At }[]>();
  /** Those that are a member of a fixture which cannot be followed. */
  readonly onFixtures: At[] = [];
  #mentioning = 0;

  private constructor(
    private readonly name: string,
    private readonly sources: Sources,
  ) {}

  /** Those of a definition's own file, and of all the scripts that have been searched. */
  static to({ name, source }: Holder, sources: Sources): References {
    const byName = known.get(sources) ?? new Map<string, References>();
    const references = byName.get(name) ?? new References(name, sources);
    known.set(sources, byName.set(name, references));
    references.#add(source);
    for (const path of sources.mentioning(name).slice(references.#mentioning)) {
      references.#add(sources.open(path));
      references.#mentioning++;
    }
    return references;
  }

  /** The mentions that lead into a file, each with what it stands for there. */
  into(source: SourceFile): { user: At; target: At }[] {
    return this.#into.get(source) ?? [];
  }

  #add(source: SourceFile | undefined): void {
    if (!source || this.#read.has(source)) return;
    const names = new Set([this.name]);
    for (const node of source.nodes) {
      if (node.type === 'ImportSpecifier' && nameOf(node.imported) === this.name) names.add(node.local.name);
    }
    const users = source.nodes
      .filter((node) => names.has(nameOf(node) ?? '') && isReference({ source, node }))
      .map((node) => shallow(valueAt({ source, node }, this.sources)));
    for (const user of users) {
      for (const target of this.#targetsOf(user, [])) addTo(this.#into, target.source, { user, target });
      if (this.#isOnFixture(user)) this.onFixtures.push(user);
    }
    this.#read.add(source);
  }

  #targetsOf(value: Value, trail: Trail): At[] {
    if (trail.length >= DEPTH.users) return [];
    const inside = [...trail, value];
    return (follow(value, inside) ?? []).flatMap((next) => [
      next,
      ...(nameOf(next.node) === this.name ? this.#targetsOf(next, inside) : []),
    ]);
  }

  #isOnFixture(value: Value): boolean {
    if (value.node.type !== 'MemberExpression') return false;
    const object = unwrap(value.node.object);
    if (object.type !== 'Identifier' || object.name === 'page' || nameOf(value.node) !== this.name) return false;
    return (
      findBinding(value, object.name)?.declaration.type === 'ObjectPattern' &&
      settle({ ...value, node: object }).length === 0
    );
  }
}

export function isReference({ source, node }: At): boolean {
  const parent = source.parentOf(node);
  if (!parent || (node.type !== 'Identifier' && !node.type.endsWith('MemberExpression'))) return false;
  if (/Specifier$|^TS(Type(?!Assertion)|Qualified|PropertySignature)/.test(parent.type)) return false;
  if (parent.type === 'AssignmentExpression' && parent.left === node) return false;
  if ('property' in parent && parent.property === node) return 'computed' in parent && parent.computed;
  return !('key' in parent && parent.key === node) && !('id' in parent && parent.id === node);
}
