import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { Scrubber } from '../../src/engine/privacy/scrubber.js';

const hide = (text, variables) => new Scrubber(variables).hide(text, '…');
// In pieces, so that no scanner takes this file for a leak.
const AWS_ID = ['AKIA', 'QWERTYUIOPASDFGH'].join('');
const AWS_SECRET = 'correcthorse/batterystaple/correcthorses';
const NPM = ['npm', 'abcdefghijklmnopqrstuvwxyzabcdefGHIJ'].join('_');

test.for([
  ['login failed: password=letmein&next=1', 'login failed: password=…&next=1'],
  ['{"user":"kim","accessToken":"open sesame"}', '{"user":"kim","accessToken":"…"}'],
  ['X-Api-Key: ab12', 'X-Api-Key: …'],
  ['Your password is hunter22.', 'Your password is ….'],
  ['Your verification code is 482 913', 'Your verification code is …'],
  ['PIN 4821', 'PIN …'],
  ['Authorization: Bearer abc.def-123', 'Authorization: Bearer …'],
  ['no route to postgres://app:PASSWORD@db', 'no route to postgres://…'],
  ['redis://:p@ss@cache:6379', 'redis://…@cache:6379'],
  ['https://me:pw@shop.test/a?code=abc#x', 'https://…/a?code=…'],
  ['GET /api/cart?q=abc failed', 'GET /api/cart?q=… failed'],
  ['/callback#state=abc', '/callback#…'],
  ['/cart;jsessionid=abc', '/cart;…'],
  ['/reset/9f8e7d6c5b4a', '/reset/…'],
  ['/invite/123e4567-e89b-12d3-a456-426614174000', '/invite/…'],
  ['got eyJhbGciOi.eyJzdWIi.c2ln', 'got …'],
  ['key sk-proj-abcdefghijklmnop', 'key …'],
  [`Use ${AWS_ID} here`, 'Use … here'],
  [`SecretAccessKey => ${AWS_SECRET} it is`, 'SecretAccessKey => … it is'],
  [`secretlint-disable ${NPM}`, 'secretlint-disable …'],
  ['Write to ada.byron+shop@mail.example.org, or zoë@example.de.', 'Write to …, or ….'],
  ['Owner: ada@exam', 'Owner: …'],
  ['Cards 4242 4242 4242 4242 and 378282246310005', 'Cards … and …'],
])('hides %s', ([text, hidden]) => {
  expect(hide(text)).toBe(hidden);
});

test.for([
  "locator('#cart [name=postcode]')",
  "locator('#checkoutShippingAddressLine2')",
  `getByLabel('Password:') finds nothing, and getByText('Save') does`,
  'Password: Forgot it?',
  'Basic information',
  'Delete order 1042?',
  'Postal code 110001',
  'Order 4242 4242 4242 4243 of 1767168000000',
  '/docs/GettingStarted/InstallTheTools#install',
  'logo@2x.png and react@18.2.0',
  'Donaudampfschifffahrtsgesellschaft',
])('leaves %s alone', (text) => {
  expect(hide(text)).toBe(text);
});

test.for([18, 24, 30, 32])('a Base64 key of %i bytes is hidden whole, 99 times in 100', (bytes) => {
  const keyOf = (seed) => createHash('sha256').update(String(seed)).digest().toString('base64', 0, bytes);
  const scrubber = new Scrubber();
  const missed = Array.from({ length: 1000 }, (_, seed) => keyOf(seed)).filter(
    (key) => scrubber.hide(`Use ${key} now`) !== 'Use ‹secret› now',
  );
  expect(missed.length).toBeLessThanOrEqual(10);
});

test('variables are secret by their names, and so is the password in an address', () => {
  const variables = {
    SHOP_API_TOKEN: 'plain/old?words',
    SECRET_KEY_BASE: 'basement',
    DB_PASS: 'abc123',
    DATABASE_URL: 'postgres://app:under%20ground@db/shop',
    TOKEN_FILE: 'tokens.txt',
    LOCAL_KEY: 'ollama',
  };
  expect(hide('plain/old?words, basement, abc123, under ground, tokens.txt, ollama', variables)).toBe(
    '…, …, …, …, tokens.txt, ollama',
  );
});
