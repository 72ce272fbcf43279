import { type Echo, EchoFinder } from '../../portable/echoes.js';

export const SHORTEST_VALUE = 3; // A shorter typed value is no secret, and would be found everywhere.

export interface OwnValue {
  text: string;
  /** `1`, `2`, … for typed values. Pressed and pasted ones are `01`, `02`, …, since older records do not count them. */
  number: string;
}

interface Stage {
  text: string;
  own: OwnValue;
}

/** What one test has put into its pages, numbered in its order. */
export class OwnValues {
  readonly all: OwnValue[] = [];
  private readonly finder = new EchoFinder();
  /** The texts to search for. They include each prefix of a value that is typed key by key, since a page may repeat those. */
  private readonly stages: Stage[] = [];

  /** Gives the value, if it is new and worth hiding. */
  add(given: string, how: 'typed' | 'entered'): OwnValue | undefined {
    const text = given.trim();
    const alike = this.all.filter(({ number }) => number.startsWith('0') === (how === 'entered'));
    if (text.length < SHORTEST_VALUE || alike.some((value) => value.text === text)) return undefined;
    const last = alike.at(-1);
    const hasGrown = how === 'entered' && text.slice(0, -1).trim() === last?.text;
    const own = hasGrown ? last : { text, number: `${how === 'entered' ? '0' : ''}${alike.length + 1}` };
    if (!hasGrown) this.all.push(own);
    own.text = text;
    this.stages.push({ text, own });
    this.finder.add(text);
    return own;
  }

  find(text: string, stages: 'last' | 'all'): (Echo & { own: OwnValue })[] {
    const stageAt = (index: number): Stage => this.stages[index] as Stage;
    return this.finder
      .find(text, (index) => stages === 'all' || stageAt(index).text === stageAt(index).own.text)
      .map((echo) => ({ ...echo, own: stageAt(echo.value).own }));
  }

  withNumber(number: string): string | undefined {
    return this.all.find((value) => value.number === number)?.text;
  }
}
