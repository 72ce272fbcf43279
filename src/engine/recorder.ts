import type { Look } from '../dom/capture.js';
import type { PageFacts } from '../dom/facts.js';
import type { Diagnosis } from '../events/finding.js';
import { changedIdentity } from '../match/changed-identity.js';
import { describeElement } from '../match/describe-element.js';
import { toRecord } from '../match/element-record.js';
import { pivotsOf } from '../selector/pivots.js';
import { staysNear } from '../selector/reach.js';
import { toCode } from '../selector/to-code.js';
import { toUnits } from '../selector/units.js';
import { pageProblem } from './page-problem.js';
import { now } from './pause.js';
import { pictureOf, takePicture } from './picture-of.js';
import type { Seen } from './records.js';
import type { Site } from './situation.js';
import { frameOf } from './situation.js';

/** Keeps the record of one step up to date, at as little cost as can be. */
export class Recorder {
  /** `false` while the element is being confirmed, and once it has been: such a step may be slow, but is not stale. */
  mayHaveDrifted = true;
  private confirmation: Promise<boolean> | undefined;
  private readonly print: string | undefined;
  private readonly startedAt = now();
  private seen: Seen | undefined;
  private parts: { selector: string; look: Look }[] = [];
  private isFirstLook = true;

  constructor(private readonly site: Site) {
    this.print = site.test.records.printOf(site.key);
  }

  /** Whether the recorded element is unchanged, and the selector therefore finds it. This is all that most steps do. */
  confirm(): Promise<boolean> {
    this.confirmation ??= this.askIfUnchanged();
    return this.confirmation;
  }

  /** Looks at what the selector finds, and keeps it if it differs from the record. */
  async look(): Promise<Look | undefined> {
    const { step, driver, test } = this.site;
    const waitedMs = this.isFirstLook && step.mode !== 'read' ? 0 : Math.round(now() - this.startedAt);
    this.isFirstLook = false;
    const look = await driver.probe(step.selector, 'look', { unless: this.print, list: step.list, act: step.act });
    if (look?.count) test.seen.add(step.selector);
    const { status, page: address } = driver.activity();
    if (look?.capture && this.print) test.typed.see(`${step.selector} ${address} ${JSON.stringify(look.capture)}`);
    const isWanted = look?.capture && !(await this.isOnWrongPage(look.capture.page));
    this.seen = isWanted ? { look, waitedMs, status, address } : undefined;
    if (!this.seen) return look;
    this.parts = [];
    for (const { selector } of pivotsOf(step.selector)) {
      const part = await driver.probe(selector, 'look', { unless: '', list: true });
      if (part?.capture) this.parts.push({ selector, look: part });
    }
    return look;
  }

  /** Stores what was seen, now that the step has passed; or gives a warning, if it was another element than before. */
  async keep(): Promise<Diagnosis | undefined> {
    const { step, driver, key, test } = this.site;
    if (!this.seen?.look.capture) return undefined;
    const { seen } = this;
    const { look } = seen;
    const current = toRecord(this.seen.look.capture, test.policy.testIdAttributes);
    const earlier = this.print && !step.list ? test.records.own(key) : [];
    const units = earlier.length > 0 ? toUnits(step.selector) : [];
    const [before] = earlier.every((record) => changedIdentity(record, current, units)) ? earlier : [];
    const wantsPicture = !before && test.settings.pictures === 'always' && look.ref !== undefined;
    const picture = wantsPicture ? await takePicture(this.site, [{ ref: look.ref as number }]) : undefined;
    const entry = await test.records.toEntry(key, { ...seen, picture }, driver);
    if (!before) {
      test.records.add(entry);
      for (const part of this.parts) {
        const partKey = test.records.partKey(key, part.selector);
        test.records.add(await test.records.toEntry(partKey, { ...seen, look: part.look, waitedMs: 0 }, driver));
      }
      return undefined;
    }
    const [recorded, found] = [describeElement(before.targets[0]), describeElement(current.targets[0])];
    return {
      class: 'locator-drift',
      outcome: 'warning',
      by: 'rules',
      confidence: 1,
      reason: `${toCode(step.selector)} now finds ${found}, but on the green run it found ${recorded}.`,
      comparison: { recorded, found, evidence: [], recordedPicture: before.picture },
      trail: [],
      picture: await pictureOf(this.site, look.ref),
      pending: entry,
    };
  }

  /**
   * Rule 4. A step may pass on an error page, since that has the header too, and its record would make that page the
   * right one. This is asked at the look: once the step has acted, the page may be the next one.
   */
  private async isOnWrongPage(page: PageFacts): Promise<boolean> {
    const { driver, test, key } = this.site;
    const { status = 200, redirectedFrom } = driver.activity();
    if (status >= 400) return true;
    const [earlier] = redirectedFrom ? [test.records.find(key)] : this.print ? test.records.own(key) : [];
    if (!earlier || earlier.page.headings[0] === page.headings[0]) return false;
    const problem = await pageProblem(driver, earlier, page);
    return problem !== undefined && !problem.key.startsWith('moved');
  }

  private async askIfUnchanged(): Promise<boolean> {
    const { step, driver, test } = this.site;
    if (!this.print || !staysNear(step.selector)) return false;
    const request = { print: this.print, act: step.act, onlyVisible: driver.seesOnlyVisible };
    this.mayHaveDrifted = false;
    const isSame = (await driver.probeFrame(frameOf(step), 'confirm', request)) === true;
    this.mayHaveDrifted = !isSame;
    if (isSame) test.seen.add(step.selector);
    return isSame;
  }
}
