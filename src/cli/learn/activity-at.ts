import type { Activity } from '../../driver/activity.js';
import type { PageErrors } from '../../driver/capabilities.js';
import { pageShape } from '../../portable/address.js';
import { isFault, noteOf } from '../../worker/request-note.js';
import { safeError } from '../../worker/safe-error.js';
import type { Trace } from './read-trace.js';
import type { Snapshot, TracedRequest } from './trace-events.js';

/** What a live driver would have said of its page. */
export interface PageState {
  activity: Activity;
  errors: PageErrors;
}

/** The state of a page when its main frame gave a snapshot. The test last acted or navigated at `actedAt`. */
export function activityAt({ requests, uncaught }: Trace, main: Snapshot, actedAt: number): PageState {
  const { pageId, frameId, frameUrl, timestamp } = main;
  const sent = requests.filter(({ pageref, monotonicTime }) => pageref === pageId && monotonicTime <= timestamp);
  const isNavigation = (request: TracedRequest): boolean =>
    request.frameref === frameId && typeOf(request) === 'document';
  const navigations = sent.filter(isNavigation);
  const documents = navigations.filter(
    ({ response: { status } }) => status >= 400 || (status >= 200 && status < 300 && status !== 204),
  );
  const since = documents.at(-1)?.monotonicTime ?? 0;

  const pending: Activity['pending'] = [];
  const failed: Activity['failed'] = [];
  for (const traced of sent.filter(
    ({ monotonicTime, request }) => monotonicTime > since && URL.canParse(request.url),
  )) {
    const { request, response } = traced;
    const note = noteOf({ ...request, type: typeOf(traced) }, isNavigation(traced), frameUrl);
    const { status, failureText } = response;
    if (!note) continue;
    const { answeredAt, endedAt } = timesOf(traced);
    const isAnswered = answeredAt <= timestamp;
    const hasEnded = endedAt <= timestamp;
    if (!hasEnded) pending.push({ ...note, isAnswered });
    if (isAnswered && status >= 400) failed.push({ ...note, failure: `HTTP ${status}`, status });
    else if (hasEnded && failureText && isFault(failureText)) failed.push({ ...note, failure: failureText, status: 0 });
  }

  const thrown = uncaught.filter((error) => error.pageId === pageId && error.time >= since && error.time <= timestamp);
  const asked = navigations.find(({ monotonicTime }) => monotonicTime >= actedAt);
  const page = pageShape(frameUrl);
  const from = asked && pageShape(asked.request.url);
  return {
    activity: {
      page,
      status: documents.at(-1)?.response.status,
      documents: documents.length,
      redirectedFrom: from === page ? undefined : from,
      pending,
      failed,
      hasThrown: thrown.length > 0,
    },
    errors: { uncaught: thrown.map(({ message }) => safeError(message, [])), console: [] },
  };
}

/**
 * When a request's response began, and when the request ended. A trace does not say when a body was cut off, so such a
 * request counts as over at once: one that is taken for under way would excuse its failure in a later run.
 */
function timesOf({ monotonicTime, time, timings, response }: TracedRequest): { answeredAt: number; endedAt: number } {
  const isOpen = !response.failureText && timings.receive < 0 && response.bodySize < 0;
  return {
    answeredAt: response.status < 0 ? Infinity : monotonicTime + time - Math.max(timings.receive, 0),
    endedAt: isOpen ? Infinity : monotonicTime + time,
  };
}

/** Format 8 does not say what a request was for, so what it accepts and what it got have to. */
function typeOf({ resourceType, request: { accept }, response: { content } }: TracedRequest): string {
  if (resourceType) return resourceType;
  if (accept.startsWith('text/html')) return 'document';
  if (/script/.test(content.mimeType)) return 'script';
  return /css|image|font/.test(accept + content.mimeType) ? 'other' : 'fetch';
}
