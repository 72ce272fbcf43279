// Preloaded into the runs that the tests start. Compiling Playwright's bundles is a third of a small run's work in
// Node, and Node 20 has no compile cache of its own.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { basename, dirname, join } = require('node:path');
const { constants, Script } = require('node:vm');

// These processes end before optimised code has paid for its compiling.
require('node:v8').setFlagsFromString('--no-opt');

// Playwright's other files call `import()`, which fails in code that comes from a cache.
const BUNDLE = /[\\/]playwright(-core)?[\\/]lib[\\/].*(core|utils|babel)Bundle\.js$/;
const { _compile: compile } = Module.prototype;

Module.prototype._compile = function (source, file, ...rest) {
  if (!BUNDLE.test(file)) return compile.call(this, source, file, ...rest);
  // Each kind of process runs other parts of a bundle.
  const cache = join(process.env.ATEST_CODE_CACHE, `${basename(process.argv[1] ?? '')}-${basename(file)}`);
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
