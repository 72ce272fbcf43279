import { existsSync, realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join, sep } from 'node:path';
import type { Node } from '@babel/types';
import type { SourceFile } from '../patch/source/source-file.js';
import type { Sources } from '../patch/source/sources.js';
import { nameOf } from '../syntax/nodes.js';

/** Stands for whatever an import loads that cannot be followed. */
const ANY = Symbol('any file');

type Loaded = SourceFile | typeof ANY;

/** Which of the project's files a file may load, at any remove. */
export class Imports {
  private readonly direct = new Map<SourceFile, Loaded[]>();
  private readonly all = new Map<string, Set<Loaded | undefined>>();

  constructor(private readonly sources: Sources) {}

  mayLoad(entry: string, file: string): boolean {
    const loaded = this.all.get(entry) ?? this.loadedBy(entry);
    this.all.set(entry, loaded);
    return loaded.has(ANY) || loaded.has(this.sources.open(file));
  }

  private loadedBy(entry: string): Set<Loaded> {
    const loaded = new Set<Loaded>([this.sources.open(entry) ?? ANY]);
    for (const source of loaded) {
      if (source === ANY) break;
      const direct =
        this.direct.get(source) ?? source.nodes.flatMap(specifierOf).flatMap((name) => this.resolve(source, name));
      this.direct.set(source, direct);
      for (const next of direct) loaded.add(next);
    }
    return loaded;
  }

  private resolve(from: SourceFile, specifier: Node): Loaded[] {
    if (specifier.type !== 'StringLiteral') return [ANY];
    const { value } = specifier;
    if (isBuiltin(value)) return [];
    const folder = packageFolder(from, value);
    // A package of the workspace may give the runner another file than it gives us, such as its source for its build.
    if (folder && !folder.split(sep).includes('node_modules')) return [ANY];
    const source = this.sources.imported(from, value);
    return source ? [source] : folder ? [] : [ANY];
  }
}

/** The expression that names the module which a node loads, if it loads one. */
function specifierOf(node: Node): Node[] {
  const isType =
    ('importKind' in node && node.importKind === 'type') || ('exportKind' in node && node.exportKind === 'type');
  if (isType) return [];
  if (node.type === 'TSExternalModuleReference') return [node.expression];
  if (node.type === 'CallExpression')
    return node.callee.type === 'Import' || nameOf(node.callee) === 'require' ? node.arguments.slice(0, 1) : [];
  return 'source' in node && node.source ? [node.source] : [];
}

/** Where the package that a specifier names really is, if it is installed. */
function packageFolder(from: SourceFile, specifier: string): string | undefined {
  const [name] = /^(@[^/]+\/)?[^./][^/]*/.exec(specifier) ?? [];
  if (!name) return undefined;
  const folder = createRequire(from.path)
    .resolve.paths(name)
    ?.map((modules) => join(modules, name))
    .find(existsSync);
  return folder && realpathSync(folder);
}
