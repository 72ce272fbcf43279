import { assertionPurpose } from '../../engine/assertion-purpose.js';
import type { Outcome, Step } from '../../engine/step.js';
import { failed, passed } from '../../webdriver/steps/outcome.js';
import { hasMatch, type Subject } from '../found.js';
import { passOn } from '../own-calls.js';
import type { WdioCallContext } from '../session.js';
import { searchFor } from './search-for.js';

/** A call of one of the matchers of expect-webdriverio. */
export interface MatcherCall {
  name: string;
  isNot: boolean;
  /** Those after the subject. */
  args: unknown[];
  /** The options of a matcher that is given none. */
  defaults: Options;
  original(subject: Subject, args: unknown[]): Promise<{ pass: boolean }>;
}

export interface Options {
  wait?: number;
  containing?: boolean;
}

/** The engine's names, where a matcher's own words do not make them. */
const ACTIONS: Record<string, string> = {
  toBeDisplayed: 'to.be.visible',
  toBeDisplayedInViewport: 'to.be.in.viewport',
  toBeElementsArrayOfSize: 'to.have.count',
  ...{ toExist: 'to.be.attached', toBeExisting: 'to.be.attached', toBePresent: 'to.be.attached' },
};
/** With `.not`, these pass on an element that is missing. */
const OF_PRESENCE = /^to\.be\.(visible|attached|in\.viewport|clickable)$/;
/** Options that change nothing in how a text is compared. */
const PLAIN_OPTIONS = ['wait', 'interval', 'message', 'containing'];

export function check(callContext: WdioCallContext, subject: Subject, call: MatcherCall): Promise<unknown> {
  const { name, isNot, args, defaults, original } = call;
  const isList = Array.isArray(subject);
  const expression = ACTIONS[name] ?? name.replace(/(?<=[a-z])(?=[A-Z])/g, '.').toLowerCase();
  const action = isList && expression !== 'to.have.count' ? `${expression}.array` : expression;
  const place = /^toHave(Attr|ElementProperty)/.test(name) ? 2 : /^toHave|Size$/.test(name) ? 1 : 0;
  const options = args[place] as Options | undefined;
  const isAbsence = isList ? passesOnNone(action, args[0]) !== isNot : isNot && OF_PRESENCE.test(action);
  const expected = action === 'to.have.text' && !isNot ? expectedText(args[0], options) : undefined;
  const { purpose } = assertionPurpose(action, isNot);

  const run = async (tried: Subject, wait: number | undefined): Promise<Outcome> => {
    // A single try is ours alone, so no hook or reporter hears of it.
    const silent = wait === 0 && { beforeAssertion: undefined, afterAssertion: undefined };
    const given =
      wait === undefined ? args : Object.assign([...args], { [place]: { ...(options ?? defaults), wait, ...silent } });
    try {
      const result = await original(tried, given);
      if (result.pass !== isNot) return passed(result);
      const text = expected && hasMatch(tried) ? await passOn(tried, 'getText', []).catch(() => undefined) : undefined;
      return {
        ...{ ok: false, type: 'timeout', message: 'The assertion did not hold in time.', mayHaveActed: false },
        ...{ foundNothing: !hasMatch(tried), received: Array.isArray(tried) ? tried.length : text },
        finish: () => result,
        accept: () => passed({ ...result, pass: !isNot }),
      };
    } catch (error) {
      return failed(error, !hasMatch(tried));
    }
  };
  return searchFor(callContext, subject, {
    ...{ action, kind: 'check', run, handling: purpose.readsText && !isList ? 'text' : undefined },
    ...{ timeout: options?.wait ?? defaults.wait ?? 0, timeoutIsRequired: options?.wait !== undefined },
    stated: {
      ...{ mode: isAbsence ? 'absence' : 'read', countsHidden: action === 'to.be.attached', expected },
      purpose: { ...purpose, visible: purpose.visible || (action === 'to.be.clickable' && !isNot) },
    },
  });
}

/** Whether a list with no items would pass. */
function passesOnNone(action: string, size: unknown): boolean {
  const { eq = size, gte = 0 } = Object(size) as { eq?: unknown; gte?: number };
  return action === 'to.have.count' && (typeof eq === 'number' ? eq === 0 : gte <= 0);
}

function expectedText(value: unknown, options: Options | undefined): Step['expected'] {
  const { sample, inverse, constructor: type } = Object(value) as { sample?: unknown; inverse?: boolean };
  const isPart = type.name === 'StringContaining' && !inverse;
  const text = isPart ? sample : value;
  const isPlain = Object.keys(options ?? {}).every((name) => PLAIN_OPTIONS.includes(name));
  return typeof text === 'string' && isPlain ? { texts: [text], whole: !isPart && !options?.containing } : undefined;
}
