import type { Markup } from '../dom/facts.js';

const USUAL = /^data-(test-?id|test|qa|qa-id|cy|e2e|automation-?id|pw)$/;

/** Whether an attribute holds test ids: by the project's `testIdAttribute`, or by a widespread custom. */
export const isTestId = (name: string, { testIdAttributes }: { testIdAttributes: readonly string[] }): boolean =>
  USUAL.test(name) || testIdAttributes.includes(name);

/** The same, as far as an element shows. */
export const isTestIdOf = (name: string, { testIdName }: Markup): boolean => USUAL.test(name) || name === testIdName;

export const testIdOf = ({ attrs, testIdName }: Markup): string => (testIdName && attrs[testIdName]) || '';

/** The attributes that Playwright's `testIdAttribute` names. It may be a list with commas, which a selector quotes. */
export const testIdAttributesIn = (setting: string): string[] => setting.match(/[^\s,"]+/g) ?? [];
