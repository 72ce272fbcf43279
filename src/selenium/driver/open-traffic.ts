import type { WebDriver } from 'selenium-webdriver';
import type { PageEvent } from '../../driver/outline.js';
import { type BidiParams, BLOCKING_EVENTS, OTHER_EVENTS, Traffic } from '../../webdriver/driver/traffic.js';
import { Queue } from '../../webdriver/queue.js';
import { warnOnce } from '../../webdriver/warn-once.js';
import { BidiConnection } from './bidi-connection.js';
import { Intercepts } from './intercepts.js';

const ALERT_DISMISSED =
  "the browser has dismissed an alert at once, as it does when BiDi is on. To handle alerts in a test, add setAlertBehavior('ignore') beside enableBidi().";

/** Gives `undefined` for a session with no BiDi. The connection is our own, so the test's listeners get no more events. */
export async function openTraffic(driver: WebDriver, tell: (event: PageEvent) => void): Promise<Traffic | undefined> {
  const capabilities = await driver.getCapabilities();
  const address: unknown = capabilities.get('webSocketUrl');
  if (typeof address !== 'string') return undefined;
  // Nobody has said what is to become of alerts.
  const hasDefaultAlerts = capabilities.get('unhandledPromptBehavior') === 'dismiss and notify';
  const handle = await driver.getWindowHandle();
  const connection = new BidiConnection<BidiParams & { handler?: string }>(address, (method, params) => {
    traffic.note(method, params);
    if (hasDefaultAlerts && method.endsWith('PromptOpened') && params.handler === 'dismiss') warnOnce(ALERT_DISMISSED);
  });
  const intercepts = Intercepts.of(address);
  const resubscribe = subscriberOf(connection, intercepts);
  intercepts.listeners.add(resubscribe);
  const traffic = new Traffic(handle, tell, {
    isClosed: () => connection.isClosed,
    roundTrip: () => connection.send('browsingContext.getTree', { maxDepth: 0 }),
    close() {
      intercepts.listeners.delete(resubscribe);
      connection.close();
    },
  });
  await Promise.all([connection.send('session.subscribe', { events: OTHER_EVENTS }), resubscribe()]);
  return traffic;
}

/** Brings the subscriptions in line with the test's intercepts. Each event has its own, since one is ended as a whole. */
function subscriberOf(connection: BidiConnection<never>, intercepts: Intercepts): () => Promise<void> {
  /** The id of the subscription to each event. */
  const subscribed = new Map<string, string | undefined>();
  const changes = new Queue();
  return () =>
    changes.add(async () => {
      for (const event of BLOCKING_EVENTS) {
        if (connection.isClosed || intercepts.allows(event) === subscribed.has(event)) continue;
        const byName = { events: [event] };
        const id = subscribed.get(event);
        if (subscribed.delete(event))
          await connection.send('session.unsubscribe', id ? { subscriptions: [id] } : byName);
        else subscribed.set(event, (await connection.send('session.subscribe', byName))?.subscription);
      }
    });
}
