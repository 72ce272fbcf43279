import { fromWritten } from '../selector/wdio/written.js';
import { CallStack } from '../webdriver/call-site.js';
import { markStack, STEP_DEPTH } from '../worker/stack.js';
import { type Chain, type Command, commandOf, type Element, type List, type Scope } from './api.js';
import { type ChainMaker, chainMaker } from './chains.js';
import { type Found, foundAs, foundBy, founds, heldOf, itemOf, type Subject, unknownFound } from './found.js';
import { currentOwnCall, passOn } from './own-calls.js';
import type { WdioSession } from './session.js';
import { openUrl, switchFrame, waitUntil } from './steps/browser-commands.js';
import { check, type MatcherCall } from './steps/check.js';
import { ELEMENT_COMMANDS, keysSentBy } from './steps/element-commands.js';
import { searchForItem, searchForList } from './steps/lists.js';
import { waitForElement } from './steps/wait-for-element.js';

const IS_QUERY = /^((custom|shadow|react)?\$\$?|(next|previous|parent)Element)$/;
/** The frames of WebdriverIO's that only pass a call of the test's on. */
const OF_GLOBALS = /@wdio[/\\](globals|runner)[/\\]/;
const STARTS_A_TEXT = /^(click|doubleClick|tap|setValue|clearValue)$/;

const stackNow = (): CallStack => new CallStack(markStack(STEP_DEPTH));

/**
 * Comes between a test and WebdriverIO's browser, chains and elements. WebdriverIO's own hooks for that run after a
 * promise, where the stack no longer tells who has called.
 */
export class Interceptor {
  private readonly makeChain: ChainMaker;
  /** For each chain that the test has been given: tells it that an index or a matcher takes care of its list. */
  private readonly claims = new WeakMap<object, () => void>();

  constructor(private readonly session: WdioSession) {
    const { browser } = session;
    this.makeChain = chainMaker(browser);
    this.coverScope(browser);
    this.coverNavigation(browser, 'url');
    replace(browser, 'switchFrame', (original, _, args) => {
      const callContext = !currentOwnCall() && session.callContextAt(stackNow());
      return callContext ? callContext.stack.restoredIn(switchFrame(callContext, args)) : original(...args);
    });
  }

  /** Gives `undefined` for a call that is no step. */
  check(received: unknown, call: MatcherCall): Promise<unknown> | undefined {
    const claim = this.claims.get(Object(received));
    const callContext =
      (claim || founds.has(Object(received))) && !currentOwnCall() && this.session.callContextAt(stackNow());
    if (!callContext) return undefined;
    claim?.();
    const run = async (): Promise<unknown> => {
      const subject = (await received) as Subject;
      // A matcher may have searched again for the items of its list.
      return founds.has(Object(subject)) && this.session.reaches(subject)
        ? check(callContext, subject, call).finally(() => this.cover(subject, foundAs(subject)))
        : call.original(subject, call.args);
    };
    return callContext.stack.restoredIn(run());
  }

  /** Version 10 gives back a browsing context, which can be searched in and navigated too. */
  private coverNavigation(scope: Scope, name: string): void {
    replace(scope, name, (original, _, args) => {
      if (currentOwnCall()) return original(...args);
      const callContext = this.session.callContextAt(stackNow(), scope);
      const opening = callContext
        ? callContext.stack.restoredIn(openUrl(callContext, scope, name, args))
        : passOn(scope, name, args);
      return opening.then((context) => {
        if (context === scope || !(context as Scope | undefined)?.contextId) return context;
        this.coverScope(context as Scope);
        this.coverNavigation(context as Scope, 'navigate');
        return context;
      });
    });
  }

  private coverScope(scope: Scope): void {
    // One that the suite has overwritten is on the prototype.
    for (const name of new Set(['$', '$$', ...Object.getOwnPropertyNames(scope).filter((own) => IS_QUERY.test(own))]))
      replace(scope, name, (original, self, args) => {
        const own = currentOwnCall();
        if (own?.beforeSearch)
          return this.makeChain(name, async () => own.beforeSearch?.().then(() => original(...args)));
        const stack = own ? undefined : stackNow();
        return stack?.isUsersCall(OF_GLOBALS) ? this.query(self as Scope, name, args, stack) : original(...args);
      });
    replace(scope, 'waitUntil', (original, _, args) => {
      const stack = currentOwnCall() ? undefined : stackNow();
      const callContext = stack?.isUsersCall(OF_GLOBALS) && this.session.callContextAt(stack, scope);
      return callContext ? waitUntil(callContext, original, args) : original(...args);
    });
  }

  private cover(subject: Subject, found: Found): void {
    const known = founds.get(subject);
    // A list may be made of elements that the test has found one by one.
    if (!known?.query) founds.set(subject, found);
    if (Array.isArray(subject))
      for (const [index, item] of [...subject].entries()) this.cover(item, itemOf(found, index));
    if (Array.isArray(subject) || known) return;
    this.coverScope(subject);
    for (const name of Object.keys(ELEMENT_COMMANDS))
      replace(subject, name, (original, _, args) => {
        const own = currentOwnCall();
        if (own?.notFound && name === 'waitForExist') return Promise.reject(own.notFound.error);
        return own ? original(...args) : this.command(subject, name, args, stackNow());
      });
  }

  private command(element: Element, name: string, args: unknown[], stack: CallStack): Promise<unknown> {
    const keys = keysSentBy(name, args);
    if (STARTS_A_TEXT.test(name)) this.session.typing.restart();
    if (keys !== undefined) this.session.noteKeys([keys]);
    const callContext = this.session.callContextAt(stack, element);
    const step = ELEMENT_COMMANDS[name];
    return callContext && step
      ? callContext.stack.restoredIn(step(callContext, element, name, args))
      : passOn(element, name, args);
  }

  private query(within: Scope | Chain, name: string, args: unknown[], stack: CallStack): Chain {
    let isClaimed = false;
    const find = async (): Promise<Subject> => {
      const scope = (await within) as Scope;
      const callContext = this.session.callContextAt(stack, scope);
      const parent = founds.has(scope) ? (scope as Element) : undefined;
      if (callContext && parent)
        await callContext.stack.restoredIn(waitForElement(callContext, parent, { name, args, handling: 'scope' }));
      const subject = (await passOn(scope, name, args)) as Subject;
      const [written, ...options] = args;
      const part = /^\$\$?$/.test(name) ? fromWritten(written, this.session.isNative) : undefined;
      const root = parent && heldOf(parent);
      const found = part ? foundBy({ scope, name, part, options, stack, root }) : unknownFound();
      this.cover(subject, found);
      if (!callContext || !part || !Array.isArray(subject) || isClaimed) return subject;
      await searchForList(callContext, subject);
      // A heal has given it other items.
      this.cover(subject, found);
      return subject;
    };
    return this.follow(this.makeChain(name, find), name.endsWith('$$'), () => {
      isClaimed = true;
    });
  }

  private async item(chain: Chain, index: number, stack: CallStack): Promise<Element> {
    const list = (await chain) as List;
    const take = async (tried: List): Promise<Element> =>
      (await this.makeChain('$$', async () => tried)[index]) as Element;
    const callContext = this.session.callContextAt(stack, list);
    const item = await (callContext
      ? callContext.stack.restoredIn(searchForItem(callContext, list, index, take))
      : take(list));
    this.cover(list, foundAs(list));
    if (item) this.cover(item, itemOf(foundAs(list), index));
    return item;
  }

  /** A chain calls its element's commands only later, so each one's stack is taken here. */
  private follow(chain: Chain, isList: boolean, claim: () => void): Chain {
    const get = (_: Chain, name: string | symbol): unknown => {
      if (typeof name !== 'string' || currentOwnCall()) return chain[name as string];
      // A list of version 10 has no `then` once it has its items, and gives them at once.
      if (isList && /^\d+$/.test(name) && chain.then !== undefined) {
        const stack = stackNow();
        claim();
        const item = this.makeChain('$', () => this.item(chain, Number(name), stack));
        return this.follow(item, false, () => {});
      }
      if (isList) return chain[name];
      if (IS_QUERY.test(name)) return (...args: unknown[]) => this.query(chain, name, args, stackNow());
      if (!Object.hasOwn(ELEMENT_COMMANDS, name)) return chain[name];
      return (...args: unknown[]) => {
        const stack = stackNow();
        return chain.then((element) =>
          element ? this.command(element as Element, name, args, stack) : commandOf(chain, name)(...args),
        );
      };
    };
    const followed = new Proxy(chain, { get });
    this.claims.set(followed, claim);
    return followed;
  }
}

/** Puts a function in the place of a command, if there is one of that name. */
function replace(
  owner: object,
  name: string,
  run: (original: Command, self: unknown, args: unknown[]) => unknown,
): void {
  const original = commandOf(owner, name);
  if (typeof original !== 'function') return;
  const value = function (this: unknown, ...args: unknown[]): unknown {
    return run((...given) => original.apply(this, given), this, args);
  };
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}
