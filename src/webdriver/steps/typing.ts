import type { Act } from '../../driver/look.js';
import { SHORTEST_VALUE } from '../../engine/privacy/own-values.js';
import type { Step } from '../../engine/step.js';

/** WebDriver's characters for keys such as Enter and Tab. */
const SPECIAL_KEYS = /[\ue000-\uf8ff\n]/;
/** Those for Return and Enter. */
const SUBMITS = /[\ue006\ue007\n]/;

/** One step of a keyboard or a pointer, in WebDriver's command for actions. */
export interface InputAction {
  type?: string;
  value?: string;
  origin?: unknown;
}

export const actOf = (keys: string): Act => (SUBMITS.test(keys) ? 'enter' : 'other');

/** What a field has been sent since it was cleared, under the names that a form's entries know. */
export const entryOf = (typed: string): Partial<Pick<Step, 'action' | 'value'>> =>
  SPECIAL_KEYS.test(typed) ? { action: 'press' } : { action: 'fill', value: typed };

/** The actions of each device. */
export const actionsOf = (devices: unknown): InputAction[][] =>
  Array.isArray(devices) ? devices.map((device: { actions?: InputAction[] }) => device.actions ?? []) : [];

/** The keys that the actions of each device press. Any other action ends a text. */
export const keysOf = (devices: unknown): string[] =>
  actionsOf(devices).map((actions) =>
    actions.map(({ type, value = '' }) => (type === 'keyDown' ? value : type === 'keyUp' ? '' : '\n')).join(''),
  );

/** What a session types. A test may send a text key by key, and a single key would count as no secret. */
export class Typing {
  private run = '';

  /** The focus has moved, or the field was emptied. */
  restart(): void {
    this.run = '';
  }

  /** The texts that the keys of one command type. */
  textsOf(keys: string[]): string[] {
    return keys
      .flatMap((some) => some.split(SPECIAL_KEYS))
      .map((text, index) => {
        const isKey = text.length < SHORTEST_VALUE;
        const whole = (index === 0 ? this.run : '') + text;
        this.run = isKey ? whole : '';
        return isKey ? whole : text;
      });
  }
}
