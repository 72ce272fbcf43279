import { createHmac } from 'node:crypto';
import { findCards } from './find-shapes.js';
import { SEALED } from './markers.js';

/** Hex digits. A card's are so few that thousands of numbers of one bank share them. */
const SEAL_DIGITS = { text: 8, card: 4 };

/** A seal's sign says where to look for its text. Only older memories have the sign `#`, whose key is their test's. */
const SIGNS = { text: '=', email: '@', card: '*' };

/**
 * Stands in for a text that must not be stored and that a later run does not know in advance. A seal is a short digest
 * and a length. It is opened by finding the text on the page again, so the matcher still compares true texts; one that
 * is gone stays unlike all that is there.
 */
export class Seals {
  private readonly opened = new Map<string, string>();
  private readonly tried = new Set<string>();
  private page = '';
  private readonly searched = new Set<string>();

  constructor(private readonly testKey: string) {}

  seal(text: string, sort: keyof typeof SIGNS): string {
    const seal = this.sealOf(text, SIGNS[sort]);
    this.opened.set(seal, text);
    return seal;
  }

  /** Gives the text in which sealed ones are looked for from now on. */
  see(page: string): void {
    if (page === this.page) return;
    this.page = page;
    this.searched.clear();
  }

  /** `besides` is searched as well as the page. */
  open(text: string, besides = ''): string {
    return text.replace(SEALED, (seal, sign: string, length: string) => {
      if (!this.opened.has(seal)) this.search(besides, sign, Number(length));
      if (!this.opened.has(seal) && !this.searched.has(sign + length)) {
        this.searched.add(sign + length);
        this.search(this.page, sign, Number(length));
      }
      return this.opened.get(seal) ?? seal;
    });
  }

  private search(page: string, sign: string, length: number): void {
    for (const start of startsIn(page, sign)) {
      const text = page.slice(start, start + length);
      if (text.includes('\n') || this.tried.size === this.tried.add(sign + text).size) continue;
      const seal = this.sealOf(text, sign);
      // Two cards may share a seal, which then stands for neither.
      this.opened.set(seal, (this.opened.get(seal) ?? text) === text ? text : seal);
    }
  }

  /** The digest is in letters, so that nothing takes it for a number. */
  private sealOf(text: string, sign: string): string {
    const hex = createHmac('sha256', sign === '#' ? this.testKey : sign)
      .update(text)
      .digest('hex')
      .slice(0, SEAL_DIGITS[sign === SIGNS.card ? 'card' : 'text']);
    return `‹${sign}${hex.replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)))}${text.length}›`;
  }
}

function startsIn(page: string, sign: string): number[] {
  if (sign === SIGNS.card) return findCards(page).map(({ start }) => start);
  if (sign !== SIGNS.email) return Array.from(page.matchAll(/(?<![a-z\d])\S|[^a-z\d\s]/gi), ({ index }) => index);
  // A typed value may be any part of an address, and the rest is then sealed by itself.
  return [...page.matchAll(/\S+/g)]
    .filter(([word]) => /@|%40/.test(word))
    .flatMap(({ 0: word, index }) => Array.from(word, (_, offset) => index + offset));
}
