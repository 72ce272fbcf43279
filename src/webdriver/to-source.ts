import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { unlessThrown } from '../portable/errors.js';
import type { StackFrame } from '../worker/stack.js';

const MAP_COMMENT = /^\/\/[#@] sourceMappingURL=(.+?)\s*$/gm;

type Mapper = (frame: StackFrame) => StackFrame;

const mappers = new Map<string, Mapper | undefined>();

/** The place in the source of a frame in compiled code, since a fix to the build's output would not last. */
export function toSource(frame: StackFrame): StackFrame {
  if (!mappers.has(frame.file))
    mappers.set(
      frame.file,
      unlessThrown(() => mapperOf(frame.file)),
    );
  return unlessThrown(() => mappers.get(frame.file)?.(frame)) ?? frame;
}

/** Node reads source maps only if it was started with a flag, and then the frames come mapped. */
function mapperOf(file: string): Mapper | undefined {
  const [, address] = [...readFileSync(file, 'utf8').matchAll(MAP_COMMENT)].at(-1) ?? [];
  if (!address) return undefined;
  const isInline = address.startsWith('data:');
  const base = isInline ? pathToFileURL(file) : new URL(address, pathToFileURL(file));
  const text = isInline ? Buffer.from(address.slice(address.indexOf(',') + 1), 'base64') : readFileSync(base);
  const payload = JSON.parse(text.toString());
  const map = new SourceMap(payload);
  const root = payload.sourceRoot ? String(payload.sourceRoot).replace(/\/?$/, '/') : '';
  return (frame) => {
    const entry = map.findEntry(frame.line - 1, frame.column - 1);
    // For a line with no mapping, such as a compiler's helper, it gives the last one before it.
    if (!('originalSource' in entry) || !entry.originalSource || entry.generatedLine !== frame.line - 1) return frame;
    const source = fileURLToPath(new URL(root + entry.originalSource, base));
    return existsSync(source)
      ? { file: source, line: entry.originalLine + 1, column: entry.originalColumn + 1 }
      : frame;
  };
}
