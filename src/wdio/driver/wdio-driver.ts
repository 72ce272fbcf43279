import type { RecordKey } from '../../events/memory-entry.js';
import type { Held } from '../../webdriver/driver/held.js';
import type { StepDriver } from '../../webdriver/driver/step-driver.js';
import type { QuickLook } from '../../webdriver/steps/search.js';
import type { Element } from '../api.js';

/** What a step of WebdriverIO's needs of its driver, on a web page and on a native screen. */
export interface WdioDriver extends StepDriver {
  /** From now on, its selector stands for this very element. */
  hold(held: Held<Element>): void;
  /** `found` is what WebdriverIO has found for a search so far. */
  quickLook(selector: string, found: Element | undefined): Promise<QuickLook | Error | undefined>;
  /** A step with this key has had its outcome, with its own selector or a healed one. If it has passed, `found` is its element. */
  afterSearch?(selector: string, key: RecordKey | undefined, found: Element | undefined): Promise<void>;
  /** Whether WebdriverIO's element is the one that the engine has seen for a healed selector. */
  isAsSeen?(selector: string, element: Element): Promise<boolean>;
  /** An action of the test is about to be sent. */
  beforeAction?(action: string, key: RecordKey): void;
  afterAction?(): void;
}
