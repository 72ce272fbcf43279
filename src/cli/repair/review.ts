import { join } from 'node:path';
import type { Decisions } from '../../decisions/decisions.js';
import { type Guesses, whyHeld } from '../../events/trial.js';
import type { Questions } from '../questions.js';
import { hasColour, showChange } from '../show-change.js';
import type { Attempt } from './attempt.js';
import { factsOf } from './describe-result.js';
import type { Offer } from './offers.js';
import { keyOfOffer } from './offers.js';
import type { ShownEdit } from './result.js';
import type { Runner } from './runner.js';

/** The user wants another guess, so the search has to go on. */
export interface RetryRequest {
  guess: string;
  verdict: 'rejected' | 'allowed';
}

/** Asks the user about each edit, once. */
export class Review {
  private readonly answers = new Map<string, boolean>();

  constructor(
    private readonly runner: Runner,
    private readonly questions: Questions,
    private readonly decisions: Decisions,
  ) {}

  accepts(offer: Offer): boolean {
    return this.answers.get(keyOf(offer)) === true;
  }

  /** Goes through what has not been answered, and stops at an answer that calls for another run. */
  async ask(offers: Offer[], edits: ShownEdit[], attempts: Attempt[]): Promise<RetryRequest | undefined> {
    const guesses = attempts.flatMap((attempt) => attempt.guesses);
    for (const [at, offer] of offers.entries()) {
      const retry = this.answers.has(keyOf(offer))
        ? undefined
        : await this.askAbout(offer, edits[at] as ShownEdit, guesses);
      if (retry) return retry;
    }
    const stuck = attempts.flatMap(({ outcome, guesses: own }) => (outcome === 'failed' ? own.slice(-1) : []));
    for (const { locator, candidates } of stuck) {
      for (const held of candidates.filter((next) => next.isHeld && !this.answers.has(next.id))) {
        const { id, element } = held;
        this.answers.set(id, false);
        this.runner.say(`\n${locator} may now be ${element}, but ${whyHeld(held)}.`);
        if (/^y(es)?$/i.test(await this.questions.ask('Try it against your app? [y/N] ')))
          return { guess: id, verdict: 'allowed' };
      }
    }
    return undefined;
  }

  private async askAbout(offer: Offer, edit: ShownEdit, guesses: Guesses[]): Promise<RetryRequest | undefined> {
    const { guess, locator = '' } = offer.findings[0]?.finding ?? {};
    const others =
      guesses.find(({ tried }) => guess && tried === guess)?.candidates.filter(({ id }) => id !== guess) ?? [];
    this.runner.setting.write(`\n${showChange(offer.change, hasColour())}\n`);
    const picture = edit.picture ? [`Picture: ${join(this.runner.setting.reportDir, edit.picture)}`] : [];
    const choices = others.map(
      (other, at) => `${at + 1}: ${other.element}${other.isHeld ? ` (${whyHeld(other)})` : ''}`,
    );
    for (const line of [...factsOf(edit), ...picture, ...choices]) this.runner.say(`  ${line}`);
    for (;;) {
      const pick = others.length > 0 ? `, a number: try that one` : '';
      const answer = await this.questions.ask(`Write this? [y: yes, n: no and never again, s: skip${pick}] `);
      const other = /^\d+$/.test(answer) ? others[Number(answer) - 1] : undefined;
      if (other) return { guess: other.id, verdict: 'allowed' };
      if (!/^(y|yes|n|no|s|skip|)$/i.test(answer)) continue;
      this.answers.set(keyOf(offer), /^y/i.test(answer));
      if (!/^n/i.test(answer)) return undefined;
      this.decisions.reject(keyOfOffer(offer), `the edit of ${locator} in ${edit.file}`);
      if (guess) this.decisions.reject(guess, `${edit.now} for ${locator}`);
      return guess ? { guess, verdict: 'rejected' } : undefined;
    }
  }
}

/** An edit that was accepted as proven is asked about again if it no longer is. */
const keyOf = (offer: Offer): string => `${keyOfOffer(offer)} ${offer.unproven === undefined}`;
