import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { createPathsMatcher, getTsconfig } from 'get-tsconfig';
import { pathFrom, type SourceLocation } from '../../events/link.js';
import { unlessThrown } from '../../portable/errors.js';
import { type Call, nameOf } from '../../syntax/nodes.js';
import { isOwnFile, repositoryRoot } from '../repository-root.js';
import { TextIndex, wordsIn } from '../text-index.js';
import { Memo } from './memo.js';
import { type At, SourceFile } from './source-file.js';

const MAX_BYTES = 1_000_000; // Anything larger is a bundle or a data dump.

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];

/** The project's files, each parsed once. One that is missing or does not parse is `undefined`. */
export class Sources {
  readonly #root: string;
  readonly #repository: string;
  readonly #opened = new Map<string, SourceFile | undefined>();
  readonly #realPaths = new Map<string, string | undefined>();
  readonly #tsconfigs = new Map();
  readonly #scripts = new Map<string, string>();
  readonly #imports = new Map<SourceFile, SourceFile[]>();
  readonly #resolved = new Map<string, SourceFile | undefined>();
  readonly #reached = new Memo<SourceFile[]>();
  readonly #searched = new Set<string>();
  readonly #searchedNear = new WeakSet<string[]>();
  readonly #words = new TextIndex<string>(wordsIn);

  constructor(root: string) {
    this.#root = realpathSync(root);
    this.#repository = repositoryRoot(root);
  }

  /** The `path` that a file has when it is opened. */
  pathOf(file: string): string | undefined {
    const path = this.#realPaths.get(file) ?? unlessThrown(() => realpathSync(resolve(this.#root, file)));
    this.#realPaths.set(file, path);
    return path;
  }

  open(file: string): SourceFile | undefined {
    const path = this.pathOf(file);
    if (!path) return undefined;
    if (!this.#opened.has(path))
      this.#opened.set(
        path,
        unlessThrown(() => this.#parse(path)),
      );
    return this.#opened.get(path);
  }

  callAt(location: SourceLocation | undefined, accepts?: (call: Call) => boolean): At<Call> | undefined {
    const source = location && this.open(location.file);
    const node = location && source?.callAt(location, accepts);
    return source && node && { source, node };
  }

  /** The module that `from` imports under a name: a relative one, a `tsconfig` path, or a workspace package. */
  imported(from: SourceFile, specifier: string): SourceFile | undefined {
    const key = `${dirname(from.path)}\0${specifier}`;
    if (!this.#resolved.has(key)) this.#resolved.set(key, this.#resolve(from, specifier));
    return this.#resolved.get(key);
  }

  /** The files that a step went through, and all that those import. */
  reachable(sites: SourceLocation[], from?: SourceFile): SourceFile[] {
    return this.#reached.of(sites, from ?? this, () => {
      const files = new Set([from, ...sites.map(({ file }) => this.open(file))].filter((file) => file !== undefined));
      for (const file of files) for (const next of this.#importsOf(file)) files.add(next);
      return [...files];
    });
  }

  #importsOf(source: SourceFile): SourceFile[] {
    const found =
      this.#imports.get(source) ??
      source.nodes.flatMap((node) => {
        const isRequire = node.type === 'CallExpression' && nameOf(node.callee) === 'require';
        const name = isRequire ? node.arguments[0] : 'source' in node ? node.source : undefined;
        return name?.type === 'StringLiteral' ? (this.imported(source, name.value) ?? []) : [];
      });
    this.#imports.set(source, found);
    return found;
  }

  #resolve(from: SourceFile, specifier: string): SourceFile | undefined {
    const bases = specifier.startsWith('.') ? [resolve(dirname(from.path), specifier)] : this.#aliases(from, specifier);
    const path = bases
      .flatMap((base) => [
        base,
        base.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'),
        ...EXTENSIONS.map((extension) => base + extension),
        ...EXTENSIONS.map((extension) => join(base, `index${extension}`)),
      ])
      .find((candidate) => unlessThrown(() => statSync(candidate).isFile()));
    return path && isOwnFile(realpathSync(path), this.#repository) ? this.open(path) : undefined;
  }

  /** Reads the scripts in and below the folders of some files. */
  searchNear(files: string[]): void {
    if (this.#searchedNear.has(files)) return;
    for (const file of files) this.#search(dirname(resolve(this.#root, file)));
    this.#searchedNear.add(files);
  }

  /** The paths of the searched scripts that may hold a name. Those that are searched later are added at the end. */
  mentioning(name: string): readonly string[] {
    const [longest = ''] = wordsIn(name).sort((a, b) => b.length - a.length);
    return this.#words.candidates([longest]);
  }

  /** The scripts in and below some folders whose path is accepted. */
  below(folders: string[], accepts: (path: string) => boolean): SourceFile[] {
    const roots = folders.map((folder) => resolve(this.#root, folder));
    for (const root of roots) this.#search(root);
    return [...this.#scripts.keys()]
      .filter((path) => roots.some((root) => path.startsWith(root + sep)) && accepts(path))
      .flatMap((path) => this.open(path) ?? []);
  }

  #search(folder: string): void {
    if (this.#searched.has(folder) || !isOwnFile(folder, this.#repository)) return;
    for (const entry of unlessThrown(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && !/^(\.|dist$|build$|playwright-report$|test-results$)/.test(entry.name))
        this.#search(path);
      else if (entry.isFile() && /\.[cm]?[jt]sx?$/.test(entry.name) && !this.#scripts.has(path)) {
        const text = unlessThrown(() => statSync(path).size < MAX_BYTES && readFileSync(path, 'utf8'));
        if (!text) continue;
        this.#words.add(path, text);
        this.#scripts.set(path, text);
      }
    }
    this.#searched.add(folder);
  }

  #aliases(from: SourceFile, specifier: string): string[] {
    const mapped = ['tsconfig.json', 'jsconfig.json'].flatMap(
      (name) =>
        unlessThrown(() => {
          const config = getTsconfig(dirname(from.path), name, this.#tsconfigs);
          return config ? createPathsMatcher(config)?.(specifier) : undefined;
        }) ?? [],
    );
    const installed = unlessThrown(() => createRequire(from.path).resolve(specifier));
    return installed && installed !== specifier ? [...mapped, installed] : mapped;
  }

  #parse(path: string): SourceFile | undefined {
    const bytes = readFileSync(path);
    if (bytes.length > MAX_BYTES) return undefined;
    const editable = isUtf8(bytes) && isOwnFile(path, this.#repository);
    return new SourceFile(path, pathFrom(this.#root, path), bytes.toString(), editable);
  }
}
