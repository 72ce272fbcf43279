// Builds dist/: the Node entry points, the scripts that run in a page, and the type declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

// Every worker loads these. From its own files zod takes over 100 ms; its bundled share takes about 2 ms.
const BUNDLED = ['zod/mini', 'postcss-selector-parser'];
const bundleFew = {
  name: 'bundle-few',
  setup(bundler) {
    // It only warns of calls that we do not make, and would need `require`, which an ES module does not have.
    bundler.onResolve({ filter: /^util-deprecate$/ }, ({ path }) => ({ path, namespace: 'silent' }));
    bundler.onLoad({ filter: /./, namespace: 'silent' }, () => ({ contents: 'module.exports = (fn) => fn;' }));
    bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === 'entry-point' || BUNDLED.includes(path) ? undefined : { path, external: true },
    );
  },
};

rmSync('dist', { recursive: true, force: true });
// Built with the commands, what every run loads would be cut into a dozen chunks.
for (const entries of [
  { index: 'src/index.ts', config: 'src/config.ts', reporter: 'src/reporter/index.ts' },
  {
    selenium: 'src/selenium.ts',
    mocha: 'src/mocha.ts',
    wdio: 'src/wdio.ts',
    'cucumber-support': 'src/wdio/runners/cucumber-support.ts',
    'finish-interrupted': 'src/webdriver/finish-interrupted.ts',
  },
  {
    cli: 'src/cli/index.ts',
    'doctor-reporter': 'src/cli/doctor/doctor-reporter.ts',
    'first-step-reporter': 'src/cli/doctor/first-step-reporter.ts',
    'step-reporter': 'src/repair/runner/step-reporter.ts',
    'suite-reporter': 'src/cli/learn/suite-reporter.ts',
    'choice-reporter': 'src/cli/setup/choice-reporter.ts',
  },
]) {
  await build({
    entryPoints: entries,
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    plugins: [bundleFew],
  });
}
// `--require` takes only CommonJS on every version of Node.
await build({
  entryPoints: ['src/repair/runner/preload.ts'],
  outfile: 'dist/preload.cjs',
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
});
await build({
  entryPoints: {
    'page-probes': 'src/dom/probes.ts',
    'page-webdriver': 'src/dom/webdriver.ts',
    'page-css-path': 'src/dom/css-path.ts',
    'page-rebuild': 'src/dom/rebuild.ts',
  },
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: 'exported',
  target: 'es2022',
});
await build({
  entryPoints: ['script.ts', 'style.css'].map((file) => ({ in: `src/reporter/html/page/${file}`, out: 'report-page' })),
  outdir: 'dist',
  bundle: true,
  minify: true,
  target: 'es2022',
});
chmodSync('dist/cli.js', 0o755);

const notices = ['zod', 'dom-accessibility-api', 'css-selector-generator', 'postcss-selector-parser'].map((name) => {
  const file = ['LICENSE', 'LICENSE.md', 'LICENSE-MIT', 'UNLICENSE']
    .map((file) => `node_modules/${name}/${file}`)
    .find(existsSync);
  return `${name}\n\n${readFileSync(file, 'utf8')}`;
});
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices.join('\n\n'));

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--emitDeclarationOnly'], { stdio: 'inherit' });

// Node can require the ES modules, but TypeScript's node16 mode wants declarations and a file that are CommonJS.
cpSync('dist/types', 'dist/cjs', { recursive: true });
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
for (const [file, target] of [
  ['index.js', '../index.js'],
  ['config.js', '../config.js'],
  ['selenium.js', '../selenium.js'],
  ['mocha.js', '../mocha.js'],
  ['wdio.js', '../wdio.js'],
  ['reporter/index.js', '../../reporter.js'],
]) {
  const lines = [
    `Object.assign(exports, require('${target}'));`,
    'exports.__esModule = true;',
    `exports.default = require('${target}').default;`,
  ];
  writeFileSync(`dist/cjs/${file}`, `${lines.join('\n')}\n`);
}
