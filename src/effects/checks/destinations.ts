import { type Check, type Comparison, type Difference, type Same, swapOf } from '../comparison.js';
import { factsOf } from '../effect.js';
import { isSamePath, withoutIds } from '../paths.js';

const isSameRoute: Same = (before, now) => isSamePath(before, now, { mayBeDeeper: true });

export const address: Check = (comparison) => {
  const { page, now } = comparison;
  if (!page) return undefined;
  const [from, to] = [now.action.opening?.address ?? '', page.address].map(withoutIds) as [string, string];
  const visited = factsOf(now, 'address');
  const lost = comparison.missing(
    'address',
    ({ text }) => isSamePath(text, to, { mayBeDeeper: false }) || visited.some((fact) => isSameRoute(text, fact.text)),
  );
  if (lost) {
    const other = visited.length > 0 ? to : undefined;
    return {
      ...(differenceOf(comparison, lost.text, other) as Difference),
      swap: other ? swapOf('address', lost.text, other) : undefined,
    };
  }
  const hasLeft = factsOf(comparison.before, 'address').length === 0 && !isSameRoute(from, to);
  const added = hasLeft && comparison.added('address', isSameRoute).some(({ text }) => text === to);
  return added ? differenceOf(comparison, undefined, to) : undefined;
};

/** A green run may end before the page has come that its action asked for. Then the request tells where it led. */
export const unseenPage: Check = (comparison) => {
  if (!comparison.before.lacksPage || !comparison.seesRequests) return undefined;
  const [first] = comparison.expected('document');
  if (!first) return undefined;
  const hasCome =
    comparison.hasHad(['document'], (path) => isSameRoute(first.text, path), first) ||
    factsOf(comparison.now, 'address').some(({ text }) => isSameRoute(first.text, text));
  const [other] = factsOf(comparison.now, 'document', 'address');
  return hasCome ? undefined : differenceOf(comparison, first.text, other?.text);
};

const opened =
  (kind: 'popup' | 'download', same: Same, name: (text: string) => string): Check =>
  (comparison) => {
    if (!comparison.seesRequests) return undefined;
    const lost = comparison.missing(kind, (fact) => comparison.hasHad([kind], (now) => same(fact.text, now), fact));
    const [added] = lost ? comparison.unknown(kind, same) : comparison.added(kind, same);
    return differenceOf(comparison, lost && name(lost.text), added && name(added.text));
  };

/** A tab that a script opens has no address at first. */
const isBlank = (path: string): boolean => !path.startsWith('/');

export const popup: Check = opened(
  'popup',
  (before, now) => isBlank(before) || isBlank(now) || isSameRoute(before, now),
  (path) => `a new tab${isBlank(path) ? '' : ` at ${path}`}`,
);

export const download: Check = opened(
  'download',
  (before, now) => before === now,
  (extension) => `a download${extension && ` of a ${extension} file`}`,
);

function differenceOf(
  { step }: Comparison,
  before: string | undefined,
  now: string | undefined,
): Difference | undefined {
  if (now)
    return { answer: 'different', reason: { key: 'other-destination', step, recorded: before, now }, mayPass: true };
  return before
    ? { answer: 'worse', reason: { key: 'no-destination', step, recorded: before }, mayPass: true }
    : undefined;
}
