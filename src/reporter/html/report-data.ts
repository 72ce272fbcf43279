import type { TrendPoint } from '../../memory/read-past.js';
import type { DetailedFinding } from '../detail-findings.js';
import type { Summary } from '../summary.js';

/** What index.html carries as JSON, and its script draws. */
export interface ReportData {
  run: Omit<Summary, 'findings'>;
  findings: ShownFinding[];
  patch: string;
  /** Oldest first, and this run last. */
  trend: TrendPoint[];
}

export interface ShownFinding extends DetailedFinding {
  /** From the old locator or expected text to the new one. */
  wordDiff?: { value: string; added: boolean; removed: boolean }[];
}
