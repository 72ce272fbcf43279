import { createHmac } from 'node:crypto';
import { SEAL_DIGITS } from '../thresholds.js';

export const SEAL_START = '‹#';
const SEAL = /‹#([a-p]{8})(\d+)›/g;

/**
 * Stands in for a text that must not be stored and that a later run does not know in advance: a token, or a value
 * that the test typed only after it was recorded. A seal is a short keyed digest and a length. It is opened by finding
 * the text on the page again, so the matcher still compares true texts; one that is gone stays unlike all that is there.
 */
export class Seals {
  private readonly opened = new Map<string, string>();
  private page = '';
  private readonly searched = new Set<number>();

  constructor(private readonly key: string) {}

  seal(text: string): string {
    const seal = `${SEAL_START}${this.digest(text)}${text.length}›`;
    this.opened.set(seal, text);
    return seal;
  }

  /** Gives the text in which sealed ones are looked for from now on. */
  see(page: string): void {
    if (page === this.page) return;
    this.page = page;
    this.searched.clear();
  }

  open(text: string): string {
    return text.replace(SEAL, (seal, _, length) => {
      if (!this.opened.has(seal)) this.search(Number(length));
      return this.opened.get(seal) ?? seal;
    });
  }

  private search(length: number): void {
    if (this.searched.has(length)) return;
    this.searched.add(length);
    const starts = this.page.matchAll(/(?<![a-z\d])\S/gi);
    const texts = new Set(Array.from(starts, ({ index }) => this.page.slice(index, index + length)));
    for (const text of texts) if (!text.includes('\n')) this.seal(text);
  }

  /** In letters, so that nothing takes it for a number. */
  private digest(text: string): string {
    const hex = createHmac('sha256', this.key).update(text).digest('hex').slice(0, SEAL_DIGITS);
    return hex.replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
  }
}
