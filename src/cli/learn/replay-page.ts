import type { Browser, Frame, Page, Route } from '@playwright/test';
import { rebuildPage } from '../../fixtures/driver/page-scripts.js';
import { CHANGED_SHEET, type Expanded, servedAt } from './expand-snapshot.js';
import type { Input } from './input-after.js';
import type { Files } from './open-zip.js';
import { entryOf, type Snapshot, type TracedRequest } from './trace-events.js';

const LARGEST_VIEWPORT = 10_000; // Pixels on a side. The browser paints all of it.

/** No name resolves and no proxy is asked, for whatever a browser does past the routes, such as connecting ahead. */
export const NO_NETWORK: readonly string[] = ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'];

export type Frames = [main: Frame, ...inner: Frame[]];

const HOME = 'http://trace.invalid/';
/** A policy, since turning JavaScript off would change the layout: a canvas would show its fallback. Frames inherit it. */
const POLICY = "default-src 'none'; style-src * data: 'unsafe-inline'; img-src * data:; font-src * data:";

/** The page on which the snapshots of one trace are shown. A request is answered from the trace, or aborted. */
export class ReplayPage {
  private readonly answers = new Map<string, TracedRequest['response']>();
  private readonly bodies = new Map<string, Promise<Buffer>>();

  private constructor(
    private readonly page: Page,
    private readonly files: Files,
    requests: TracedRequest[],
  ) {
    for (const { request, response } of requests) {
      // An answer from the cache has no content, and must not hide the one that has.
      const isUseful = response.redirectURL || (response.status < 300 && entryOf(response.content));
      if (request.method === 'GET' && isUseful) this.answers.set(servedAt(request.url), response);
    }
  }

  static async open(browser: Browser, files: Files, requests: TracedRequest[]): Promise<ReplayPage> {
    const page = await browser.newPage({ offline: true, serviceWorkers: 'block', acceptDownloads: false });
    const replayPage = new ReplayPage(page, files, requests);
    await page.context().route('**/*', (route) => replayPage.answer(route).catch(() => route.abort().catch(() => {})));
    await page.goto(HOME);
    return replayPage;
  }

  async show({ document }: Expanded, { viewport }: Snapshot, { points, focused }: Input): Promise<Frames> {
    const side = (pixels: number): number => Math.min(LARGEST_VIEWPORT, Math.max(1, Math.round(pixels)));
    const size = { width: side(viewport.width), height: side(viewport.height) };
    const now = this.page.viewportSize();
    if (size.width !== now?.width || size.height !== now.height) await this.page.setViewportSize(size);
    await this.page.evaluate(rebuildPage(), JSON.stringify(document));
    if (focused) await this.focus(focused);
    for (const { x, y } of points) await this.page.mouse.move(x, y);
    return this.page.frames() as Frames;
  }

  /** A selector that cannot be run here leaves the focus where it is. */
  async focus(selector: string): Promise<void> {
    await this.page.$$eval(selector, ([first]) => first?.focus({ preventScroll: true })).catch(() => {});
  }

  close(): Promise<void> {
    return this.page.close();
  }

  private async answer(route: Route): Promise<void> {
    const url = route.request().url();
    if (url === HOME)
      return route.fulfill({ contentType: 'text/html', headers: { 'content-security-policy': POLICY }, body: '' });
    const changed = url.split(CHANGED_SHEET)[1];
    const content = changed ? { file: changed, mimeType: 'text/css' } : this.contentAt(url);
    const entry = content && entryOf(content);
    if (!entry || route.request().isNavigationRequest()) return route.abort();
    const body = this.bodies.get(entry) ?? this.files.read(entry);
    this.bodies.set(entry, body);
    // A trace holds texts in UTF-8, whatever they were sent in.
    const contentType = content.mimeType.replace(/^(text\/css).*/, '$1; charset=utf-8');
    return route.fulfill({ contentType, headers: { 'access-control-allow-origin': '*' }, body: await body });
  }

  /** A redirect is followed here, since the browser would follow it past the routes. */
  private contentAt(url: string, passed: string[] = []): TracedRequest['response']['content'] | undefined {
    const answer = this.answers.get(url);
    if (!answer?.redirectURL || passed.includes(url)) return answer?.content;
    return this.contentAt(new URL(answer.redirectURL, url).href, [...passed, url]);
  }
}
