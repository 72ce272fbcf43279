// Preloaded into the runs that the tests start. Compiling Playwright's bundles is a third of a small run's work in
// Node, and Node 20 has no compile cache of its own.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { basename, dirname, join } = require('node:path');
const { constants, Script } = require('node:vm');

// These processes end before optimised code has paid for its compiling.
require('node:v8').setFlagsFromString('--no-opt');

const OF_PLAYWRIGHT = /[\\/]playwright(-core)?[\\/]lib[\\/]/;
const LARGE = 50_000; // Characters. A smaller file is compiled as fast as its cache is read.
const { _compile: compile } = Module.prototype;

Module.prototype._compile = function (source, file, ...rest) {
  if (!OF_PLAYWRIGHT.test(file) || source.length < LARGE) return compile.call(this, source, file, ...rest);
  // Each kind of process runs other parts of a bundle.
  const name = [process.argv[1] ?? '', dirname(file), file].map((path) => basename(path)).join('-');
  const cache = join(process.env.ATEST_CODE_CACHE, name);
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const importModuleDynamically = constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  const script = new Script(Module.wrap(source), { filename: file, cachedData, importModuleDynamically });
  if (!cachedData)
    process.once('exit', () => {
      writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
      renameSync(`${cache}.${process.pid}`, cache);
    });
  const { exports } = this;
  return script.runInThisContext().call(exports, exports, Module.createRequire(file), this, file, dirname(file));
};
