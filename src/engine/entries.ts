import type { Driver } from '../driver/driver.js';
import type { RecordKey } from '../events/memory-entry.js';
import type { StepContext } from './step.js';

export interface Entry {
  /** That of the action which made it. */
  name: string;
  selector: string;
  value: string;
  driver: Driver;
  document: number;
}

/**
 * What the test has entered into the form that it is filling now. After a click the app may have emptied a field on
 * purpose, or lost its value through a bug, so entries outlive one click only: the submit that they belong to.
 */
export class Entries {
  private entries: Entry[] = [];
  /** The step that clicked, while no field has been filled since. */
  lastClick: RecordKey | undefined;
  /** The selector of everything that the test has clicked, on any page. */
  readonly clicked: Set<string> = new Set();

  note({ step: { action, value, act }, driver, key, test }: StepContext, selector: string): void {
    const isClick = act === 'click' || action === 'press';
    if (act === 'click') this.clicked.add(selector);
    if (!isClick && value === undefined) return;
    if (this.lastClick) this.entries = [];
    this.lastClick = isClick ? key : undefined;
    if (value === undefined) return;
    this.entries = this.entries.filter((entry) => entry.selector !== selector);
    const name = test.timeline.latest?.name ?? '';
    if (action === 'fill' && value)
      this.entries.push({ name, selector, value, driver, document: driver.location().documents });
  }

  current(driver: Driver, afterSubmit: boolean): Entry[] {
    const { documents } = driver.location();
    return (this.lastClick !== undefined) === afterSubmit
      ? this.entries.filter((entry) => entry.driver === driver && entry.document === documents)
      : [];
  }
}
