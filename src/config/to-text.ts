import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type * as Sniffer from 'encoding-sniffer';

/** The text of a file that a person saved. A page saved as UTF-8 often still names the charset that it came in. */
export function toText(bytes: Buffer): string {
  const { decodeBuffer } = createRequire(import.meta.url)('encoding-sniffer') as typeof Sniffer;
  return decodeBuffer(bytes, { transportLayerEncodingLabel: isUtf8(bytes) ? 'utf-8' : undefined });
}
