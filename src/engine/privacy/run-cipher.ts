import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { unlessThrown } from '../../portable/errors.js';

const CIPHER_BYTES = { nonce: 12, tag: 16 };

const CIPHER = 'aes-256-gcm';
const bytesOf = (key: string): Buffer => createHash('sha256').update(key).digest();

/** For what the processes of one run tell each other through a file. Nobody can read it once they have ended. */
export function encrypt(text: string, key: string): string {
  const nonce = randomBytes(CIPHER_BYTES.nonce);
  const cipher = createCipheriv(CIPHER, bytesOf(key), nonce);
  return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString('base64');
}

/** Gives `undefined` for what another run has written. */
export function decrypt(base64: string, key: string): string | undefined {
  const bytes = Buffer.from(base64, 'base64');
  return unlessThrown(() => {
    const cipher = createDecipheriv(CIPHER, bytesOf(key), bytes.subarray(0, CIPHER_BYTES.nonce));
    cipher.setAuthTag(bytes.subarray(-CIPHER_BYTES.tag));
    const body = bytes.subarray(CIPHER_BYTES.nonce, -CIPHER_BYTES.tag);
    return Buffer.concat([cipher.update(body), cipher.final()]).toString();
  });
}
