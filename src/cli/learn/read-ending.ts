import { EVENT_ATTACHMENT } from '../../events/worker-event.js';
import { ExplainedError } from '../../portable/errors.js';
import { readEvents } from '../../reporter/read-events.js';
import type { Files } from './open-zip.js';
import { readLog } from './read-log.js';
import { entryOf, ofType, type StackFrame } from './trace-events.js';

/** How a traced test ended. */
export interface Ending {
  hasPassed: boolean;
  /** In milliseconds since 1970. */
  startedAt: number;
  /** The selectors, with typed values hidden, that were healed, were a heal's guess, or drew a warning. */
  doubted: Set<string>;
  /** The frames of all its steps' stacks. */
  frames: StackFrame[];
  /** The test gave `locateOnlyVisible` a value of its own. The trace does not say which. */
  setsOnlyVisible: boolean;
}

export const RUNNER_LOG = 'test.trace';

const NO_PASS = ['fail', 'skip', 'fixme'];

/** Reads the test runner's part of a trace. It holds no status, but every way not to pass leaves a sign. */
export async function readEnding(files: Files): Promise<Ending> {
  if (!files.names.includes(RUNNER_LOG))
    throw new ExplainedError(
      'it was not made by the trace option of Playwright Test, so it cannot tell whether its test passed',
    );
  const events = await readLog(files, RUNNER_LOG);
  const [start] = ofType(events, 'context-options');
  if (!start) throw new ExplainedError(`it is damaged: ${RUNNER_LOG} has no beginning`);
  const steps = ofType(events, 'before');
  const hooks = steps.filter(({ method }) => method === 'hook').map(({ title }) => title);
  const hasPassed =
    ofType(events, 'error').length === 0 &&
    !start.annotations?.some(({ type }) => NO_PASS.includes(type)) &&
    hooks.includes('After Hooks') &&
    // A worker is cleaned up within a test only if that was interrupted, or did not end as expected.
    !hooks.includes('Worker Cleanup');
  const ending = {
    hasPassed,
    startedAt: start.wallTime,
    doubted: new Set<string>(),
    frames: steps.flatMap(({ stack = [] }) => stack),
    setsOnlyVisible: steps.some(({ method, title }) => method === 'fixture' && title?.includes('"locateOnlyVisible"')),
  };
  if (!hasPassed) return ending;

  const sent = ofType(events, 'after').flatMap(({ attachments = [] }) => attachments);
  const entries = sent.flatMap((attachment) => (attachment.name === EVENT_ATTACHMENT && entryOf(attachment)) || []);
  const bodies = await Promise.all(entries.map((entry) => files.read(entry)));
  const attachments = bodies.map((body) => ({ name: EVENT_ATTACHMENT, contentType: 'application/json', body }));
  const findings = readEvents({ attachments }).flatMap((event) => (event.type === 'finding' ? [event.finding] : []));
  const wasHealed = steps.some(({ method, title }) => method === 'test.step' && /^Healed [a-z-]+: /.test(title ?? ''));
  if (wasHealed && findings.length === 0)
    throw new ExplainedError('its test was healed, and without its attachments it cannot tell at which steps');
  for (const { outcome, selector, replacement } of findings) {
    if (outcome === 'warning') ending.doubted.add(selector);
    if (outcome === 'healed' && replacement) ending.doubted.add(selector).add(replacement.selector);
  }
  return ending;
}
