import { inspect } from 'node:util';
import { checkOptions, type WebDriverOptions } from '../webdriver/check-options.js';
import { HealService } from './service.js';

/**
 * Makes the suite of a WebdriverIO config heal, and gives back the config with one more service. Wrap the config that is
 * run, since one that builds on it may set its own `services`.
 */
export function withHeal<Config extends object>(config: Config, options?: WebDriverOptions): Config {
  const { services = [] } = Object(config) as { services?: unknown };
  if (typeof config !== 'object' || config === null || !Array.isArray(services))
    throw new TypeError(
      `playwright-heal: withHeal() takes a config of WebdriverIO's, but was given ${inspect(config, { depth: -1 })}.`,
    );
  checkOptions('withHeal', options);
  const isOurs = (service: unknown): service is [unknown, object] =>
    Array.isArray(service) && service[0] === HealService;
  const [, inherited] = services.find(isOurs) ?? [];
  return {
    ...config,
    services: [...services.filter((it) => !isOurs(it)), [HealService, { ...inherited, ...options }]],
  };
}
