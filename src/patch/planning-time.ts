import { type SourceLocation, sitesOf } from '../events/link.js';
import { Deadline } from './deadline.js';
import type { Occurrence } from './fix-plan.js';
import type { Evidence } from './rewrite/guard.js';

/** Of that time: for one finding, and for all of them before their edits are chosen. */
const SHARE = { oneFinding: 1 / 3, allFindings: 2 / 3 };

/** Shares out the time for one plan. Each method gives what its work gives, or notes the findings as left. */
export class PlanningTime {
  /** The findings that there was no time for. */
  readonly left = new Set<Occurrence>();
  readonly #forFindings: Deadline;
  readonly #forPlan: Deadline;

  constructor(
    ms: number,
    private readonly evidence: Evidence,
  ) {
    this.#forFindings = new Deadline(ms * SHARE.allFindings, ms * SHARE.oneFinding);
    this.#forPlan = new Deadline(ms);
  }

  /**
   * For work that tells which edits would change a finding's locator. Without it any edit may, so all the files within
   * its reach stay as they are.
   */
  forSourceOf<Result extends object>(occurrence: Occurrence, work: () => Result): Result | undefined {
    const result = this.#forFindings.run(work);
    if (result) return result;
    this.left.add(occurrence);
    // Once the time for findings is up, no edit is listed any more, and so no file has to be kept from one.
    if (this.#forFindings.msLeft === 0) return undefined;
    for (const source of this.#forPlan.run(() => this.evidence.sources.reachable(framesOf(occurrence))) ?? [])
      this.evidence.frozen.add(source);
    return undefined;
  }

  /** For the listing of a heal's edits. One that may rest on a file which has to stay is left too. */
  forEditsOf<Result extends object>(heal: Occurrence, work: () => Result): Result | undefined {
    const { sources, frozen } = this.evidence;
    const isFrozen = (): boolean =>
      frozen.size > 0 && sources.reachable(framesOf(heal)).some((source) => frozen.has(source));
    const done = this.#forFindings.run(() => ({ result: work(), isFrozen: isFrozen() }));
    if (!done || done.isFrozen) this.left.add(heal);
    return done?.result;
  }

  /** For work that may take all the time that is left. */
  forAll<Result extends object>(occurrences: Occurrence[], work: () => Result): Result | undefined {
    const result = this.#forPlan.run(work);
    if (!result) for (const occurrence of occurrences) this.left.add(occurrence);
    return result;
  }
}

const framesOf = ({ finding }: Occurrence): SourceLocation[] => [...finding.stack, ...sitesOf(finding.chain)];
