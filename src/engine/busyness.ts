import type { Status } from '../dom/status.js';
import type { Driver } from './driver.js';
import type { GreenRecord } from './records.js';

/** The evidence that the page is still working. What was also under way on the green run is background. */
export function busyness(
  driver: Driver,
  record: GreenRecord | undefined,
  status: Status | undefined,
): string | undefined {
  const request = driver.activity().pending.find(({ shape }) => !record?.noise.includes(shape));
  return request ? `the request ${request.line} was under way` : status?.busy;
}
