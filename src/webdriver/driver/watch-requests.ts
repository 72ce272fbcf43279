import type { SeenRequests } from '../../dom/webdriver.js';

/** An expression that starts to watch a document's requests, unless that has begun, and gives what was seen. */
export const WATCH_REQUESTS: string = `(${watchRequests})('playwright-heal-requests')`;

/**
 * The browser's own list ends at 250 requests, and a page may empty it. An observer is told of them all.
 * This is sent to the page as it stands, so it uses nothing from outside itself.
 */
function watchRequests(slot: string): SeenRequests {
  const read = Reflect.get(window, Symbol.for(slot)) as (() => SeenRequests) | undefined;
  if (read) return read();

  const listSize = 250;
  const failed = new Map<string, SeenRequests['failed'][number]>();
  const ended: SeenRequests['ended'] = [];
  const note = (entries: PerformanceEntry[]): void => {
    for (const { name: url, initiatorType: type, responseStatus: status } of entries as PerformanceResourceTiming[]) {
      // A request that fails over and over, each time with another long number to defeat caches, is kept once.
      const key = `${status} ${url.replace(/[\d.]{9,}/g, '')}`;
      if (status >= 400) failed.set(key, { url, type, status });
      if (/^(fetch|xmlhttprequest|script)$/.test(type) && ended.length < listSize) ended.push({ url, type, status });
    }
  };
  const all = { type: 'resource', buffered: true };
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe(all);
  const earlier = observer.takeRecords();
  note(earlier);

  let hasGap = earlier.length >= listSize;
  // The page may have resized the list. Only an observer's first call tells what did not fit, and not in every browser.
  if (earlier.length > 0)
    new PerformanceObserver((_, counter, { droppedEntriesCount }: { droppedEntriesCount?: number } = {}) => {
      counter.disconnect();
      if (droppedEntriesCount !== undefined) hasGap = droppedEntriesCount > 0;
    }).observe(all);

  const value = (): SeenRequests => {
    note(observer.takeRecords());
    return { failed: Array.from(failed.values()), ended: ended.splice(0), hasGap };
  };
  Object.defineProperty(window, Symbol.for(slot), { value });
  return value();
}
