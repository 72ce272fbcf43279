import type { Frame } from '@playwright/test';
import type { Marked } from '../../dom/rebuild.js';
import type { Activity } from '../../driver/activity.js';
import type { PageErrors } from '../../driver/capabilities.js';
import type { Look } from '../../driver/look.js';
import { PlaywrightDriver } from '../../fixtures/driver/playwright-driver.js';
import { pageShape } from '../../portable/address.js';
import type { PageState } from './activity-at.js';

/** The live driver on a rebuilt frame. What the page was doing comes from the trace. */
export class SnapshotDriver extends PlaywrightDriver {
  constructor(
    private readonly rebuilt: Frame,
    private readonly state: PageState,
  ) {
    // A selector that cannot be run here, such as one of a custom engine, finds nothing.
    super(
      rebuilt,
      (calls) => calls(),
      () => {},
    );
  }

  protected override activity(): Activity {
    return this.state.activity;
  }

  protected override async readErrors(): Promise<PageErrors> {
    return this.state.errors;
  }

  /** What the trace says of a selector's first match, if it has one. */
  firstOf(selector: string): Promise<{ isTarget: boolean; url: string } | undefined> {
    const asked = this.rebuilt.$$eval(selector, (matches) => {
      const first = matches[0] as Marked | undefined;
      return first && { isTarget: first.tracedTarget === true, url: first.ownerDocument.tracedUrl ?? '' };
    });
    return asked.catch(() => undefined);
  }

  /** Gives a look the address of the traced document, in place of that of the rebuilt one. */
  async readdress(selector: string, { capture }: Look): Promise<void> {
    const first = await this.firstOf(selector);
    if (capture && first) capture.page.address = pageShape(first.url);
  }
}
