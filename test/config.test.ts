import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { explainUnknown } from '../src/config/explain-unknown.js';
import { readVariables, resolveSettings } from '../src/config/resolve-settings.js';

function resolve({ option = undefined, dotenv = undefined, env = {} }) {
  const root = mkdtempSync(join(tmpdir(), 'playwright-heal-config-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  if (dotenv) writeFileSync(join(root, '.env'), dotenv);
  return resolveSettings(option, root, env);
}

test('the defaults are those of the contract', () => {
  expect(resolve({}).settings).toMatchObject({
    mode: 'on',
    disable: [],
    early: true,
    assertions: false,
    formFill: false,
    attempts: 2,
    breaker: 8,
    model: undefined,
  });
});

test('the environment overrides .env, which overrides the option; an empty value overrides nothing', () => {
  const { settings } = resolve({
    option: { mode: 'observe', attempts: 1, maxHeals: 1 },
    dotenv: 'HEAL_MODE=\nHEAL_ATTEMPTS=3\nHEAL_MAX_HEALS=3',
    env: { HEAL_ATTEMPTS: ' ', HEAL_MAX_HEALS: '4' },
  });
  expect(settings).toMatchObject({ mode: 'observe', attempts: 3, maxHeals: 4 });
});

test.each([
  '\uFEFFHEAL_MODE=off\r\nOTHER=1\r\n',
  'export HEAL_MODE="OFF" # for now',
  "  HEAL_MODE = 'Off'",
  '# HEAL_MODE=on\nHEAL_MODE=0  # no',
  'HEAL_MODE=no\nKEY="first line\nHEAL_MODE=on\nlast line"',
  Buffer.from('\uFEFFHEAL_MODE=false\r\n', 'utf16le'),
])('.env as people write it: %j', (dotenv) => {
  expect(resolve({ dotenv })).toMatchObject({ settings: { mode: 'off' }, unknown: [] });
});

test('a .env that Windows saved in its own code page keeps its letters', () => {
  const { settings } = resolve({ dotenv: Buffer.from('HEAL_REPORT_DIR=Prüfberichte\r\n', 'latin1') });
  expect(settings.reportDir).toBe('Prüfberichte');
});

test('flags, lists and Windows paths are read as they are meant', () => {
  const dotenv = String.raw`HEAL_FORM_FILL=yes
HEAL_ASSERTIONS=1
HEAL_EARLY=OFF
HEAL_MEMORY=READ_ONLY
HEAL_DISABLE=timing, Overlay
HEAL_REPORT_DIR="C:\new reports\test#1"`;
  expect(resolve({ dotenv }).settings).toMatchObject({
    formFill: true,
    assertions: true,
    early: false,
    memory: 'read-only',
    disable: ['timing', 'overlay'],
    reportDir: String.raw`C:\new reports\test#1`,
  });
});

test.each([
  [{ option: { mode: 'loud' } }, "the option heal.mode is 'loud', but it must be one of on, observe, off."],
  [{ option: { attempts: -1 } }, 'the option heal.attempts is -1, but it must be a whole number, 0 or more.'],
  [{ option: false }, "the option heal is false, but it must be an object, such as { mode: 'off' }."],
  [{ env: { HEAL_EARLY: 'maybe' } }, "the variable HEAL_EARLY is 'maybe', but it must be true or false."],
])('a bad value names itself and what is allowed: %j', (given, message) => {
  expect(() => resolve(given)).toThrow(`playwright-heal: ${message}`);
});

test('a misspelt name is ignored with a hint', async () => {
  const { unknown } = resolve({ option: { formfill: true }, env: { HEAL_MODLE: 'x', PATH: '/' } });
  expect(await Promise.all(unknown.map(explainUnknown))).toEqual([
    'The option heal.formfill does not exist, and is ignored. Did you mean heal.formFill?',
    expect.stringMatching(/^The variable HEAL_MODLE does not exist, and is ignored. Did you mean HEAL_MODEL?\?$/),
  ]);
});

test('any value survives any way of writing its line, and other keys are never taken', () => {
  const root = mkdtempSync(join(tmpdir(), 'playwright-heal-dotenv-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const line = fc.record({
    value: fc.stringMatching(/^[\w/\\:=$é-][\w/\\:=$é%#\\ -]*[\w\\]$/).filter((value) => !value.includes(' #')),
    quote: fc.constantFrom('', '"', "'"),
    start: fc.constantFrom('', '  ', 'export ', 'set '),
    sign: fc.constantFrom('=', ' = ', ': ', '\u00a0=\u00a0'),
    end: fc.constantFrom('\n', '\r\n', ' # note\n', '  \n\n'),
  });
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const write = (prefix) =>
        lines.map(
          ({ value, quote, start, sign, end }, index) =>
            `${start}${prefix}${index}${sign}${quote}${value}${quote}${end}`,
        );
      writeFileSync(join(root, '.env'), [...write('SECRET_'), ...write('HEAL_')].join(''));
      expect([...readVariables(root, {})]).toEqual(lines.map(({ value }, index) => [`HEAL_${index}`, value]));
    }),
    { seed: 1 },
  );
});
