import type { TracedCall } from './read-trace.js';
import type { Point } from './trace-events.js';

const POINTER_MOVES = 3; // Enough to hover a menu, its submenu and an item.

/** Where a test has left the pointer and the focus. No snapshot says so, but styles show and hide things by both. */
export interface Input {
  /** The pointer's last few places, the latest last. */
  points: Point[];
  /** The selector of the focused element, if that is certain. */
  focused?: string;
}

const FOCUSING = ['fill', 'type', 'focus'];
const BLURRING = ['blur', 'goto', 'reload'];

export function inputAfter({ method, params, points, moments }: TracedCall, before: Input): Input {
  // After a click or a key, the app may have put the focus anywhere.
  const isLost = BLURRING.includes(method) || moments.some(({ phase }) => phase === 'action');
  const kept = isLost ? undefined : before.focused;
  return {
    points: [...before.points, ...points].slice(-POINTER_MOVES),
    focused: FOCUSING.includes(method) ? params.selector : kept,
  };
}
