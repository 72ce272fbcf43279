// Node loads this before a test runner. Node's own loaders, Playwright, tsx and ts-node all read a module through `fs`,
// so that is the one place where each of them can be given an edited text.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { unlessThrown } from '../../portable/errors.js';
import { OVERLAY_VARIABLE, type Overlay } from './overlay.js';

const RUNNER = /[\\/]node_modules[\\/](@playwright|playwright|mocha|@wdio)[\\/]/;

const overlayFile = process.env[OVERLAY_VARIABLE];
// A build or a formatter that the run starts gets the real files, since it may write what it has read.
if (isMainThread && !RUNNER.test(process.argv[1] ?? '')) delete process.env[OVERLAY_VARIABLE];
else if (overlayFile) install(JSON.parse(fs.readFileSync(overlayFile, 'utf8')));

function install(overlay: Overlay): void {
  const names = new Set(Object.keys(overlay).map((path) => basename(path)));
  const redirect = <File>(file: File): File | string => {
    const path = file instanceof URL ? unlessThrown(() => fileURLToPath(file)) : file;
    if (typeof path !== 'string' || !names.has(basename(path))) return file;
    const entry = overlay[unlessThrown(() => fs.realpathSync(path)) ?? ''];
    if (entry) fs.writeFileSync(entry.mark, '');
    return entry?.copy ?? file;
  };
  const redirected = <Read extends (...args: never[]) => unknown>(read: Read): Read =>
    new Proxy(read, { apply: (_, self, [file, ...rest]) => Reflect.apply(read, self, [redirect(file), ...rest]) });
  fs.readFileSync = redirected(fs.readFileSync);
  fs.readFile = redirected(fs.readFile);
  fs.promises.readFile = redirected(fs.promises.readFile);
  syncBuiltinESMExports();
}
