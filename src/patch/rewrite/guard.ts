import type { Node } from '@babel/types';
import { isFunction } from '../../syntax/nodes.js';
import type { Edit } from '../fix-plan.js';
import { Memo } from '../source/memo.js';
import { type At, type Holder, holderOf, type SourceFile } from '../source/source-file.js';
import type { Sources } from '../source/sources.js';
import { mentionsOf, usersOf } from '../source/users-of.js';
import { isData } from '../trace/is-data.js';
import type { RevealedValues } from '../trace/revealed-values.js';
import type { Reference, Text } from '../trace/trace-text.js';
import type { WorkingUses } from '../trace/working-uses.js';
import type { ItemCalls } from './item-calls.js';
import { claim, type Option } from './option.js';

/** What the whole run says about the source. */
export interface Evidence {
  sources: Sources;
  working: WorkingUses;
  /** The files of the run's tests, near which the users of a definition are looked for. */
  testFiles: string[];
  /** The files that may hold the source of a finding which there was no time to look at. They are not edited. */
  frozen: Set<SourceFile>;
}

const usedAsData = new Memo<boolean>();

/** Decides which edits one finding may make. Each method gives the edit as an option, or nothing. */
export class Guard {
  readonly #held = new Map<Node, boolean>();
  readonly #data = new Map<Node, boolean>();

  constructor(
    readonly evidence: Evidence,
    private readonly typed: RevealedValues,
    private readonly files: string[],
    readonly items?: ItemCalls,
  ) {}

  editText(text: Text, edits: Edit[], cost: number): Option[] {
    const isHeld = (): boolean => this.evidence.working.hold(text, [...this.files, text.source.file]);
    return this.#edit(text, edits, cost, isHeld);
  }

  /** Edits `piece`, which is `call` or something that `call` is made on. */
  editCall(call: At, piece: At, edits: Edit[], cost: number): Option[] {
    return this.#edit(piece, edits, cost, () => this.evidence.working.goThrough(call));
  }

  /** Edits a `By`, which is in use wherever its string is. */
  editBy(by: At, text: Text, edits: Edit[], cost: number): Option[] {
    return this.#edit(by, edits, cost, () => this.evidence.working.hold(text, [...this.files, by.source.file]));
  }

  /** Whether what a name stands for is also typed or expected somewhere. Then it is the test's data, and stays. */
  isAlsoData(reference: Reference): boolean {
    const known = this.#data.get(reference.node);
    if (known !== undefined) return known;
    const { sources, testFiles } = this.evidence;
    const definitions = reference.targets.filter(
      ({ source, node }) => !reference.needs.some(isFunction) || !source.ancestorsOf(node).some(isFunction),
    );
    const isUsedAsData = (holder: Holder): boolean =>
      usedAsData.of(testFiles, holder.node, () =>
        usersOf(holder, sources, testFiles).some((user) => isData(user, sources)),
      );
    const found =
      mentionsOf(reference).some((mention) => isData(mention, sources)) ||
      definitions.flatMap((target) => holderOf(target) ?? []).some(isUsedAsData);
    this.#data.set(reference.node, found);
    return found;
  }

  #edit(piece: At, edits: Edit[], cost: number, isHeld: () => boolean): Option[] {
    if (edits.length === 0) return [claim(piece)];
    if (!piece.source.editable || this.evidence.frozen.has(piece.source)) return [];
    if (edits.some(({ before, after }) => this.typed.wouldWrite(before, after))) return [];
    if (!this.#held.has(piece.node)) this.#held.set(piece.node, isHeld());
    return this.#held.get(piece.node) ? [] : [claim(piece, edits, cost)];
  }
}
