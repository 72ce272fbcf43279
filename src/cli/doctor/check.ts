/** One line of the doctor's report. A `warning` leaves the exit status at 0. */
export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'problem';
  message: string;
  /** What to do about it. */
  fix?: string;
}

interface Verdicts {
  ok(message: string): Check;
  warning(message: string, fix?: string): Check;
  problem(message: string, fix?: string): Check;
}

export function verdictsOn(name: string): Verdicts {
  return {
    ok: (message) => ({ name, status: 'ok', message }),
    warning: (message, fix) => ({ name, status: 'warning', message, fix }),
    problem: (message, fix) => ({ name, status: 'problem', message, fix }),
  };
}
