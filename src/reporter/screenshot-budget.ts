import type { Finding, Screenshot } from '../events/finding.js';

const RUN_BYTES = 40_000_000; // Of screenshots in base64, so that a browser and a CI artifact can take the report.

/** Screenshots are nearly all of a log's size, so twenty tests that show the same thing keep one. */
export class ScreenshotBudget {
  private readonly shown = new Set<string>();
  private bytes = 0;

  /** The finding, without its screenshots if the log has the like already or has no room. */
  admit(id: string, finding: Finding): Finding {
    const { picture, comparison } = finding;
    const size = sizeOf(picture) + sizeOf(comparison?.recordedPicture);
    if (size === 0) return finding;
    const key = `${id} ${subjectOf(finding)}`;
    if (this.shown.has(key) || this.bytes + size > RUN_BYTES) {
      return {
        ...finding,
        picture: undefined,
        comparison: comparison && { ...comparison, recordedPicture: undefined },
      };
    }
    this.shown.add(key);
    this.bytes += size;
    return finding;
  }
}

const sizeOf = (picture: Screenshot | undefined): number =>
  picture ? picture.base64.length + sizeOf(picture.closeUp) : 0;

/** Occurrences of one finding with the same subject can share a screenshot. */
export const subjectOf = ({ outcome, comparison, cause }: Finding): string =>
  JSON.stringify([outcome, comparison?.found, cause?.key]);
