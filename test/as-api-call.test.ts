import { expect, test } from 'vitest';
import { asApiCall } from '../src/fixtures/intercept/as-api-call.js';

// Installed beside Playwright, our folder starts like its own, and Playwright drops our frames before we see them.
test('a call gets its name even if its stack shows none of our frames, and a call inside it leaves that name', async () => {
  const zone = { apiName: 'frame._wrapApiCall', frames: [{ file: '/shop/a.spec.ts' }], reported: false };
  const frame = { _wrapApiCall: (call) => call(zone) };
  await asApiCall({ frame, apiName: 'locator.clear' }, () =>
    asApiCall({ frame, apiName: 'frame.fill' }, async () => {}),
  );
  expect(zone.apiName).toBe('locator.clear');
});
