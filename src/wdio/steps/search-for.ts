import type { Handling } from '../../engine/handlings.js';
import type { Outcome } from '../../engine/step.js';
import { toWritten, WDIO_SYNTAX, type WdioPart } from '../../selector/wdio/written.js';
import { foundNothing } from '../../webdriver/steps/outcome.js';
import { Polling } from '../../webdriver/steps/polling.js';
import { Search, type SearchCall } from '../../webdriver/steps/search.js';
import { Usage } from '../../webdriver/steps/usage.js';
import { ELEMENT_KEY } from '../api.js';
import { type Found, firstOf, foundAs, hasMatch, type Query, type Subject } from '../found.js';
import { asOwnCall, passOn } from '../own-calls.js';
import type { WdioCallContext } from '../session.js';

/** A command or a matcher that changes nothing, and so can be tried on another element. */
export interface SubjectCall<Kind extends Subject>
  extends Pick<SearchCall, 'action' | 'kind' | 'timeout' | 'timeoutIsRequired' | 'stated'> {
  /** What the call shows that the element is for. */
  handling?: Handling | undefined;
  /** WebdriverIO's own call, with another timeout if that is given. */
  run(subject: Kind, timeout: number | undefined): Promise<Outcome>;
}

const NEVER = new Promise<never>(() => {});

/**
 * Runs a call as a step, and gives its result. A heal is tried on a substitute, and only once it has passed does the
 * test's own element or list become that one.
 */
export async function searchFor<Kind extends Subject>(
  callContext: WdioCallContext,
  subject: Kind,
  { handling, run, ...call }: SubjectCall<Kind>,
): Promise<unknown> {
  const { driver, session, test } = callContext;
  const found = foundAs(subject);
  const { query, selector } = found;
  if (handling && !query) found.usage.note(handling);
  if (!query) return (await asOwnCall(() => run(subject, undefined))).finish();
  const usage = new Usage();
  usage.announced = handling;
  if (handling) usage.note(handling);

  const attempt = async (next: string, timeout: number | undefined): Promise<Outcome> => {
    const part = next === selector ? undefined : WDIO_SYNTAX.lastSearchOf(next);
    const tried = part ? await substituteFor<Kind>(query, part) : subject;
    const first = part && firstOf(tried);
    if (first?.elementId && (await driver.isAsSeen?.(next, first)) === false) return foundNothing(call.action);
    const outcome = await run(tried, timeout);
    await driver.afterSearch?.(next, usage.key, outcome.ok ? firstOf(tried) : undefined);
    return part ? whenTaken(outcome, () => adopt(found, subject, tried, part)) : outcome;
  };
  const isAbsence = call.stated?.mode === 'absence';
  const definition = { method: query.name, stack: query.stack };
  const search = new Search(
    { ...callContext, definition },
    {
      ...{ ...call, selector, usage, isList: Array.isArray(subject), polling: Polling.current() },
      // An element that has been healed no longer searches with the selector that the test wrote.
      isOnlyCounted: isHealed(found, query) || (isAbsence && session.isNative && !test.heals.hasOwn),
      quickLook() {
        if (query.root) driver.hold(query.root);
        return driver.quickLook(selector, firstOf(subject));
      },
      send(next, timeout, isWanted) {
        // A script of ours may be in another frame for a moment.
        const beforeSearch = (): Promise<void> => session.web.scripts.idle.then(() => (isWanted() ? undefined : NEVER));
        return asOwnCall(() => attempt(next, timeout), { beforeSearch });
      },
      rehearse: (next) => asOwnCall(() => attempt(next, 0)),
    },
  );
  // A step that waits must not hold up one that is to end its wait.
  const isQuick = call.kind === 'search' && hasMatch(subject);
  const { outcome } = await (isQuick
    ? callContext.steps.add(() => search.run())
    : callContext.steps.idle.then(() => search.run()));
  if (outcome.ok && !isAbsence) found.usage = usage;
  usage.isAbsent ||= isAbsence;
  return outcome.finish();
}

const isHealed = ({ path }: Found, { root, part }: Query): boolean => path !== WDIO_SYNTAX.searchIn(root?.path, part);

const substituteFor = <Kind>({ scope, name, options }: Query, part: WdioPart): Promise<Kind> =>
  passOn(scope, name, [toWritten(part), ...options]) as Promise<Kind>;

/** Does something first, if this outcome is the one that the step ends with. */
function whenTaken(outcome: Outcome, work: () => void): Outcome {
  if (!outcome.ok) {
    const { accept } = outcome;
    return accept ? { ...outcome, accept: () => whenTaken(accept(), work) } : outcome;
  }
  const finish = (): unknown => {
    work();
    return outcome.finish();
  };
  return { ...outcome, finish };
}

function adopt(found: Found, subject: Subject, substitute: Subject, part: WdioPart): void {
  found.path = WDIO_SYNTAX.searchIn(found.query?.root?.path, part);
  subject.selector = substitute.selector;
  if (Array.isArray(subject) && Array.isArray(substitute)) subject.splice(0, subject.length, ...substitute);
  else
    for (const name of ['elementId', ELEMENT_KEY, 'error', 'locator'])
      Reflect.set(subject, name, Reflect.get(substitute, name));
}
