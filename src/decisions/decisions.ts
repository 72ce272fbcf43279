import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Decision } from '../events/decision.js';
import { dropOldForgotten, readOldForgotten } from '../memory/review.js';
import { readMemory, writeMemory } from '../memory/with-memory.js';
import { unlessThrown } from '../portable/errors.js';
import { readDecisions, writeDecisions } from './decisions-file.js';
import { readOldRejections } from './read-old-rejections.js';
import { withoutData } from './without-data.js';

/**
 * A team's decisions, for the commands. Earlier versions kept them in the memory and in a file beside it. Those count
 * too, and the first change moves them to the committed file.
 */
export class Decisions {
  private readonly oldFile: string;
  private committed: Decision[] = [];
  private old: Decision[] = [];

  /** Throws an `ExplainedError` if a file of decisions cannot be read. */
  constructor(
    private readonly root: string,
    private readonly memoryFile: string,
  ) {
    this.oldFile = join(dirname(memoryFile), 'rejected.json');
    this.read();
  }

  get all(): Decision[] {
    return [...this.committed, ...this.old];
  }

  get rejectedIds(): string[] {
    return this.all.filter(({ decision }) => decision === 'reject').map(({ id }) => id);
  }

  reject(id: string, what: string): void {
    this.add([{ decision: 'reject', id, what }]);
  }

  add(decisions: Decision[]): void {
    this.change((all) => [...all, ...decisions.map(withoutData)]);
  }

  remove(isUnwanted: (decision: Decision) => boolean): void {
    this.change((all) => all.filter((decision) => !isUnwanted(decision)));
  }

  /** Moves those of earlier versions, and tells how many there were. */
  migrate(): number {
    const { length } = this.old;
    if (length > 0) this.change((all) => all);
    return length;
  }

  private read(): void {
    this.committed = readDecisions(this.root);
    // A run reports a memory that cannot be read, and its rows stay where they are.
    const forgotten = unlessThrown(() => readMemory(this.memoryFile, readOldForgotten)) ?? [];
    this.old = [...forgotten, ...readOldRejections(this.oldFile)].map(withoutData);
  }

  private change(changed: (all: Decision[]) => Decision[]): void {
    // `repair` may have waited long for an answer, while the file was edited.
    this.read();
    writeDecisions(this.root, changed(this.all));
    if (this.old.some(({ decision }) => decision === 'reject')) rmSync(this.oldFile);
    if (this.old.some(({ decision }) => decision === 'forget')) writeMemory(this.memoryFile, dropOldForgotten);
    this.read();
  }
}
