// Turns the log of one run of a test into the effects of its actions.
import type { Outline, PageEvent, Shown } from '../driver/outline.js';
import { LIMITS } from '../portable/limits.js';
import type { Effect, Fact, FactKind } from './effect.js';
import { pathIn, pathOf, withoutIds } from './paths.js';
import type { Call } from './read-request.js';

const MOST_HEADINGS = 5; // The first that came say what the page is. The rest are mostly items of a list.

/** A request of the app's own, from its start to its answer. */
export interface Exchange {
  calls: Call[];
  /** Such as `document`, `script` or `fetch`. */
  type: string;
  /** The same only for the same path and query. */
  identity: string;
  sentAt: number;
  answeredAt?: number;
  calledOffAt?: number;
}

export type LogEntry = { at: number; isOurs?: boolean } & (
  | { type: 'action'; action: Action }
  | { type: 'outline'; outline: Outline }
  | { type: 'request'; exchange: Exchange }
  | { type: 'answer'; exchange: Exchange; status: number }
  | Exclude<PageEvent, { type: 'request' | 'answer' }>
);

export interface Action extends Pick<Effect, 'name' | 'isLoad' | 'lacksRequests' | 'watchedOn'> {
  /** Its driver has left the page unread to save time, so nothing is known of its effect. */
  isUnwatched?: boolean;
  /** Such as `the click on "Save"`. */
  title: string;
  isClick: boolean;
  /** The outline right before it, which has its element. */
  opening: Outline | undefined;
  /** Until it has passed, what the page does belongs to the action before. */
  passedAt: number | undefined;
  /** From then on the test was held up by us, so the green run may not have seen as much. */
  delayedFrom?: number;
}

/** A fact of this run, with its text as the page had it. */
export interface Noticed extends Fact {
  at: number;
  /** A remedy has caused it. */
  isOurs?: boolean | undefined;
  /** For a failure, its status. */
  status?: number;
  /** For a dialog or a notice, as in its outline. */
  isError?: boolean;
  isStanding?: boolean;
}

export interface Observed {
  action: Action;
  facts: Noticed[];
  exchanges: Exchange[];
  /** Its first one is the opening, and the others came after it. */
  outlines: Outline[];
  /** When the next action began, or else the time of the last outline. */
  endedAt: number;
  /** Lines of text, unless the page has had a new document. */
  came: string[] | undefined;
  went: string[] | undefined;
}

export function observe(log: LogEntry[]): Observed[] {
  const run: Observed[] = [];
  for (const entry of log) {
    const current = run.at(-1);
    if (entry.type === 'action' && entry.action.passedAt !== undefined) {
      if (current) current.endedAt = entry.at;
      run.push(begin(entry.action, entry.at));
    } else if (current && entry.type !== 'action') {
      if (entry.type === 'outline') current.endedAt = entry.at;
      const facts = entry.type === 'outline' ? addOutline(run, entry.outline) : addEvent(current, entry);
      current.facts.push(...facts.map((fact) => ({ ...fact, at: entry.at, isOurs: entry.isOurs })));
    }
  }
  return run;
}

type Untimed = Omit<Noticed, 'at'>;

function begin(action: Action, at: number): Observed {
  const { opening } = action;
  const { isOn, isRevealed } = opening?.target ?? {};
  const facts: Noticed[] = [];
  if (isOn !== undefined) facts.push({ kind: 'switch', text: isOn ? 'on' : 'off', at });
  if (isRevealed) facts.push({ kind: 'reach', text: 'revealed', at });
  return { action, facts, exchanges: [], outlines: opening ? [opening] : [], endedAt: at, came: [], went: [] };
}

function addEvent(current: Observed, entry: Exclude<LogEntry, { type: 'action' | 'outline' }>): Untimed[] {
  switch (entry.type) {
    case 'request':
      if (entry.exchange.type === 'script') return [];
      current.exchanges.push(entry.exchange);
      return entry.exchange.calls.flatMap(({ line, isWrite, fields = [] }): Untimed[] => {
        if (isWrite) return [{ kind: 'write', text: line }, ...fields.map((text) => fieldOf(line, text))];
        const read: Untimed = { kind: 'read', text: line };
        return entry.exchange.type === 'document' ? [read, { kind: 'document', text: pathIn(line) }] : [read];
      });
    case 'answer':
      if (entry.exchange.type === 'script' && entry.status > 0 && entry.status < 400) return [];
      return entry.exchange.calls.flatMap(({ line, isWrite }): Untimed[] => {
        const { status } = entry;
        const answer: Untimed = { kind: 'answer', text: `${Math.floor(status / 100)}xx`, of: line };
        const failure: Untimed = { kind: 'failure', text: line, status };
        return [...(status === 0 || status >= 400 ? [failure] : []), ...(isWrite && status > 0 ? [answer] : [])];
      });
    case 'stopped':
      return [{ kind: 'stopped', text: entry.line }];
    case 'error':
      return [{ kind: 'error', text: entry.message }];
    case 'popup':
      return [{ kind: 'popup', text: pathOf(entry.url) }];
    case 'download':
      return [{ kind: 'download', text: /\.[a-z\d]{1,5}$/i.exec(entry.file)?.[0].toLowerCase() ?? '' }];
    case 'prompt':
      return [{ kind: 'dialog', text: entry.message.slice(0, LIMITS.textLength) }];
  }
}

const fieldOf = (write: string, text: string): Untimed => ({ kind: 'field', text, of: write });

/** An outline of another frame or tab says nothing about the action. */
function addOutline(run: Observed[], now: Outline): Untimed[] {
  const current = run.at(-1) as Observed;
  const before = current.outlines.at(-1);
  const isSameDocument = before?.document === now.document;
  if (!before || !(isSameDocument || (now.tab !== undefined && now.tab === before.tab))) return [];
  current.outlines.push(now);
  const add = (lines: string[] | undefined, more: string[], undone: string[]): string[] | undefined =>
    lines && isSameDocument ? [...lines.filter((line) => !undone.includes(line)), ...more] : undefined;
  current.came = add(current.came, now.came, now.went)?.slice(0, LIMITS.changedLines);
  current.went = add(current.went, now.went, now.came)?.slice(0, LIMITS.changedLines);

  const as = (kind: FactKind, texts: (string | false | undefined)[]): Untimed[] =>
    texts.flatMap((text) => (text ? { kind, text } : []));
  const onlyIn = (texts: string[], others: string[]): string[] => texts.filter((text) => !others.includes(text));
  const newAmong = (kind: FactKind, shown: Shown[], earlier: Shown[]): Untimed[] =>
    shown.flatMap((it) => (textsOf(earlier).includes(it.text) ? [] : { kind, ...it }));
  const enteredBy = (ref: number): string | undefined =>
    run.findLast(({ action }) => action.opening?.target?.ref === ref)?.action.name;
  return [
    ...as('address', [now.address !== before.address && withoutIds(now.address)]),
    ...as('screen', [now.isNewScreen && 'new']),
    ...newAmong('dialog', now.dialogs, before.dialogs),
    ...as('closed', onlyIn(textsOf(before.dialogs), textsOf(now.dialogs))),
    ...as('heading', onlyIn(now.headings, [...before.headings, ...textsOf(now.dialogs)]).slice(0, MOST_HEADINGS)),
    ...newAmong('notice', now.notices, isSameDocument ? before.notices : []),
    ...as('passing', now.passing),
    ...as('change', isSameDocument ? [now.textChange, now.mutation === 'reaction' && 'reaction'] : ['words']),
    ...as('change', [hasSwitched(current, now) && 'switch']),
    ...as('lost', now.lostEntries.map(enteredBy)),
    ...as('removed', now.removedFields.map(enteredBy)),
  ];
}

/** Whether the action's element is in its other state. It is `undefined` if that is no switch, or has gone. */
export function hasSwitched({ action }: Observed, { switches }: Outline): boolean | undefined {
  const { ref = -1, isOn } = action.opening?.target ?? {};
  return switches[ref] === undefined ? undefined : switches[ref] !== isOn;
}

export const textsOf = (shown: Shown[]): string[] => shown.map(({ text }) => text);

/** How the page looked after the action, at the last look. */
export const closingOf = ({ outlines }: Observed): Outline | undefined => outlines.slice(1).at(-1);
