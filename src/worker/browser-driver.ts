import type * as probes from '../dom/probes.js';
import type { Activity } from '../driver/activity.js';
import type {
  Capabilities,
  Disclosures,
  Effects,
  Errors,
  Forms,
  Html,
  Layers,
  PageErrors,
  Screenshots,
  Scrolling,
  Shortcuts,
  Storage,
} from '../driver/capabilities.js';
import type { FramePath, PageLocation, Ref, Target } from '../driver/driver.js';
import type { Look, LookRequest } from '../driver/look.js';
import type { Outline } from '../driver/outline.js';
import type { Unit } from '../selector/locator.js';
import type { Snapshot, TooLarge } from '../snapshot/snapshot.js';
import { maskedScreenshot, type ScreenshotSteps } from './masked-screenshot.js';

type Probes = Omit<typeof probes, 'elementOf'>;
export type ProbeName = keyof Probes;
type ProbeArgument<Name extends ProbeName> = Parameters<Probes[Name]> extends [unknown, ...infer Rest] ? Rest : [];
type ProbeResult<Name extends ProbeName> = Promise<Awaited<ReturnType<Probes[Name]>> | undefined>;

/** The part of a driver that is the same for every framework that can run a script in the page. */
export abstract class BrowserDriver implements Capabilities {
  readonly shortcuts: Shortcuts = {
    describe: (what) => this.probe(what, 'describe'),
    confirm: async (frame, request) => {
      const answer = await this.probe(frame, 'confirm', request);
      this.keep(answer?.outline);
      return answer?.isSame;
    },
  };
  readonly effects: Effects = {
    seesRequests: () => this.seesRequests(),
    read: async (what, options) => this.keep(await this.readOutline(what, options)),
    take: () => this.outlines.splice(0),
  };
  readonly network: Capabilities['network'] = { activity: () => this.activity() };
  readonly errors: Errors = { hasThrown: () => this.activity().hasThrown, read: () => this.readErrors() };
  readonly mutations: Capabilities['mutations'] = { status: (frame, after) => this.probe(frame, 'status', after) };
  readonly layers: Layers = {
    over: (target) => this.probe(placeOf(target), 'coverOf', refOf(target)),
    ofFrame: (frame) => this.probe(frame, 'documentLayer'),
    wrapperToTouch: (frame, ref) => this.probe(frame, 'wrapperToTouch', ref),
    hostToTouch: (frame, ref, scopes) => this.probe(frame, 'hostToTouch', { ref, scopes }),
  };
  readonly disclosures: Disclosures = {
    around: (target) => this.probe(placeOf(target), 'disclosuresAround', refOf(target)),
  };
  readonly forms: Forms = {
    blocked: (selector) => this.probe(selector || [], 'blockedForm'),
    focusedValue: () => this.probe([], 'focusedValue'),
  };
  readonly scrolling: Scrolling = {
    scrollers: (frame) => this.probe(frame, 'scrollers'),
    scrollTo: (frame, { ref, axis }, position) => this.probe(frame, 'scrollTo', { ref, axis, position }),
  };
  readonly storage: Storage = { values: () => this.probe([], 'storedValues') };
  readonly html: Html = {
    save: (frame, refs) => this.probe(frame, 'savedPage', refs),
    cssPath: (frame, ref) => this.cssPath(frame, ref),
  };
  readonly screenshots: Screenshots = {
    take: async (marks, masking) => {
      // Positions in a child frame are not the screenshot's, so there the masks could not be placed.
      if (this.isInChildFrame()) return undefined;
      const steps: ScreenshotSteps = {
        layout: (refs) => this.probe([], 'layout', refs),
        shoot: () => this.screenshot(),
        paint: (painting) => this.probe([], 'paint', painting),
      };
      return maskedScreenshot(steps, marks, masking);
    },
  };
  private readonly outlines: Outline[] = [];

  snapshot(frame: FramePath): Promise<Snapshot | TooLarge | undefined> {
    return this.probe(frame, 'snapshot');
  }

  async look(selector: string, request: LookRequest = {}): Promise<Look | undefined> {
    const answer = await this.probe(selector, 'look', request);
    if (!answer) return undefined;
    const { outline, ...look } = answer;
    this.keep(outline);
    return look;
  }

  location(): PageLocation {
    const { page, documents } = this.activity();
    return { page, documents };
  }

  /** Runs a probe on a selector's matches, or in a frame with none. Gives `undefined` if the page cannot answer. */
  protected abstract run(place: string | FramePath, name: ProbeName, argument: unknown): Promise<unknown>;
  protected abstract activity(): Activity;
  protected abstract seesRequests(): boolean;
  /** Anything that stands for the tab that the driver is in. */
  protected abstract tab(): unknown;
  protected abstract readErrors(): Promise<PageErrors>;
  protected abstract cssPath(frame: FramePath, ref: Ref): Promise<Unit[] | undefined>;
  protected abstract isInChildFrame(): boolean;
  /** The viewport, as base64. */
  protected abstract screenshot(): Promise<string>;

  protected readOutline(what: string | FramePath, options: { isWhole: boolean }): Promise<Outline | undefined> {
    return this.probe(what, 'outline', options);
  }

  private keep(outline: Outline | undefined): void {
    if (outline) this.outlines.push({ ...outline, tab: outline.isTop ? this.tab() : undefined });
  }

  protected probe<Name extends ProbeName>(
    place: string | FramePath,
    name: Name,
    ...[argument]: ProbeArgument<Name>
  ): ProbeResult<Name> {
    return this.run(place, name, argument) as ProbeResult<Name>;
  }
}

const placeOf = (target: Target): string | FramePath => (typeof target === 'string' ? target : target.frame);
const refOf = (target: Target): Ref | undefined => (typeof target === 'string' ? undefined : target.ref);
