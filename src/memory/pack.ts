import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Bodies are some kilobytes of JSON, and shrink to about a quarter. */
export const pack = (body: string): Buffer => deflateRawSync(body);

export const unpack = (packed: Buffer): string => inflateRawSync(packed).toString();
