import type { ElementOption, ElementQuestion } from '../engine/advisor.js';
import type { RootCause } from '../events/finding.js';

const BLANK_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQAAAACCEkxzAAAAEklEQVR42mP4DwUMo4xRBukMAOPT/hAC2mzjAAAAAElFTkSuQmCC';

const button = (name: string, ref: number): ElementOption => ({
  ref,
  tag: 'button',
  role: 'button',
  name,
  attributes: {},
  context: '',
});

const canary = (lost: string, names: string[]): ElementQuestion => ({
  action: 'click',
  locator: `getByRole('button', { name: '${lost}' })`,
  recorded: button(lost, -1),
  options: names.map(button),
  controls: [button('Help', names.length)],
  page: async () => ({ html: '', options: [] }),
  picture: async () => ({ type: 'image/png', base64: BLANK_PNG }),
  check: async () => undefined,
});

/** A plain rewording. */
export const CANARY_HEAL = { question: canary('Sign in', ['Pricing', 'Log in', 'Contact us']), ref: 1 };

/** The button is gone, and one that shares a word with it is not. */
export const CANARY_REFUSAL = canary('Download invoice', ['Download our app', 'Change address']);

export const CANARY_CAUSE: RootCause = {
  key: 'canary',
  summary: 'The button stayed disabled.',
  evidence: ['The field "Email" says: this field is required.'],
  staleTokens: [],
};
