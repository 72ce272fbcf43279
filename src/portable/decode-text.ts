/** The text of a file that a person saved: UTF-8, or UTF-16 with its mark, as Windows PowerShell's `>` writes it. */
export function decodeText(bytes: Uint8Array): string {
  const mark = bytes.subarray(0, 2).join();
  return new TextDecoder(mark === '255,254' ? 'utf-16le' : mark === '254,255' ? 'utf-16be' : 'utf-8').decode(bytes);
}
