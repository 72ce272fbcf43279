/** One line of the doctor's report. A `warning` leaves the exit status at 0. */
export interface Check {
  name: string;
  status: 'ok' | 'warning' | 'problem';
  message: string;
  /** What to do about it. */
  fix?: string;
}

type Verdicts = Record<Check['status'], (message: string, fix?: string) => Check>;

export const verdictsOn = (name: string): Verdicts => ({
  ok: (message) => ({ name, status: 'ok', message }),
  warning: (message, fix) => ({ name, status: 'warning', message, fix }),
  problem: (message, fix) => ({ name, status: 'problem', message, fix }),
});
