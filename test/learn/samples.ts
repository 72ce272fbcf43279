import { crc32, deflateRawSync } from 'node:zlib';

/** A zip of some files. `declared` gives an entry another size than it has. */
export function zipOf(files, declared = {}) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  const numbers = (...pairs) =>
    Buffer.concat(pairs.map(([bytes, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, bytes)));
  for (const [path, content] of Object.entries(files)) {
    const [name, plain] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(plain);
    const sizes = numbers([4, crc32(plain)], [4, packed.length], [4, declared[path] ?? plain.length]);
    const head = Buffer.concat([numbers([2, 20], [2, 0], [2, 8], [4, 0]), sizes, numbers([2, name.length], [2, 0])]);
    directory.push(numbers([4, 0x02014b50], [2, 20]), head, Buffer.alloc(10), numbers([4, offset]), name);
    bodies.push(Buffer.concat([numbers([4, 0x04034b50]), head, name, packed]));
    offset += bodies.at(-1).length;
  }
  const [listing, count] = [Buffer.concat(directory), bodies.length];
  const end = numbers([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, listing, end]);
}

export const lines = (...events) => events.map((event) => JSON.stringify(event)).join('\n');

/** The files of an opened trace. */
export const filesOf = (files) => ({
  names: Object.keys(files),
  read: async (name) => Buffer.from(files[name]),
  stream: (name) => [Buffer.from(files[name])],
});

export const start = (more = {}) => ({ type: 'context-options', version: 10, wallTime: 5, ...more });

export const before = (callId, method, params = {}, more = {}) => ({
  type: 'before',
  callId,
  startTime: 1,
  class: 'Frame',
  method,
  params,
  ...more,
});

export const after = (callId, more = {}) => ({ type: 'after', callId, endTime: 2, ...more });

export const snapshot = (callId, phase, html = ['HTML'], more = {}) => ({
  type: 'frame-snapshot',
  snapshot: {
    callId,
    phase,
    html,
    pageId: 'page',
    frameId: 'main',
    frameUrl: 'http://shop.test/cart',
    isMainFrame: true,
    viewport: { width: 800, height: 600 },
    timestamp: 100,
    resourceOverrides: [],
    ...more,
  },
});
