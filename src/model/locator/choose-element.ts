import type { ElementAnswer, ElementOption, ElementQuestion } from '../../engine/advisor.js';
import type { ModelClient } from '../client/model-client.js';
import { LENGTH } from '../scrub.js';
import { asEntry, type Entry, MOST_PICTURED, NONE } from './choice-lists.js';
import { ElementAsker } from './element-asker.js';

const MOST_LISTED = 6; // A small model loses its way in a longer list.

/** Lays out the first question of a view, for the options that are still open. */
type View = (options: ElementOption[]) => { list: Entry[]; outline?: string };

/** The short list, then one wider view of the page, then a screenshot, until the model has a pick that stands. */
export function chooseElement(client: ModelClient, question: ElementQuestion): Promise<ElementAnswer> {
  return new Search(client, question).run();
}

class Search {
  private readonly rejected = new Set<number>();
  private reason = 'The page has no element that the model could be asked about.';

  constructor(
    private readonly client: ModelClient,
    private readonly question: ElementQuestion,
  ) {}

  async run(): Promise<ElementAnswer> {
    const { client, question } = this;
    if (!client.serves('locator') && !client.serves('vision'))
      return { ref: undefined, reason: 'No model is set to choose elements.' };
    const listed = question.options.slice(0, MOST_LISTED);
    const reader = client.serves('locator') && new ElementAsker(client, question, 'locator');
    let answer = reader && (await this.ask(reader, listed, (open) => ({ list: reader.lists.first(open) })));
    if (answer) return answer;

    const page = await question.page();
    const unlisted = page.options.filter(({ ref }) => !listed.some((option) => option.ref === ref));
    const all = [...listed, ...unlisted];
    if (reader && unlisted.length > 0) answer = await this.ask(reader, all, await this.wideView(page.html));
    if (!answer && client.serves('vision')) {
      const viewer = new ElementAsker(client, question, 'vision');
      answer = await this.ask(viewer, all.slice(0, MOST_PICTURED), (open) => ({ list: viewer.lists.first(open) }));
    }
    return answer || { ref: undefined, reason: this.reason };
  }

  private async wideView(html: string): Promise<View> {
    const { simplifyPage } = await import('./simplify-page.js');
    return (options) => {
      const { outline, numbered } = simplifyPage(html, options, this.client.tidy);
      return { outline, list: [...numbered.map(asEntry), NONE] };
    };
  }

  /** Gives `undefined` if another view may still help. A model that was caught out gets no other. */
  private async ask(
    asker: ElementAsker,
    options: ElementOption[],
    view: View,
    note?: string,
  ): Promise<ElementAnswer | undefined> {
    const open = options.filter(({ ref }) => !this.rejected.has(ref));
    // A second rejection ends the matter: a model that may guess on will get past the rules in the end.
    if (open.length === 0 || this.rejected.size > 1) return undefined;
    const { list, outline } = view(open);
    const entry = await asker.vote(list, { outline, note });
    if (entry.kind === 'none') {
      if (this.rejected.size === 0) this.reason = 'The model found no element that the locator meant.';
      return undefined;
    }
    const isControl = 'element' in entry && this.question.controls.some(({ ref }) => ref === entry.element.ref);
    if (entry.kind !== 'option' || isControl)
      return this.distrust(`The model picked ${asker.nameOf(entry)}, which is known not to be the target.`);

    const pick = entry.element;
    const picked = `The model picked ${asker.describe(pick)}`;
    const objection = await this.question.check(pick.ref);
    if (objection) {
      this.rejected.add(pick.ref);
      this.reason = `${picked}, which was rejected: ${sentence(objection)}`;
      return this.ask(
        asker,
        options,
        view,
        `Not ${asker.describe(pick)}: ${this.client.tidy(objection, LENGTH.error)}`,
      );
    }
    if (asker.cannotTell(pick, [...open, ...this.question.controls])) {
      this.reason = `${picked}, but another element reads the same.`;
      return undefined;
    }
    const others = open.filter(({ ref }) => ref !== pick.ref);
    const doubt = await asker.crossExamine(pick, list.indexOf(entry) + 1, others);
    if (doubt) return this.distrust(`${picked}, but ${doubt}.`);
    this.client.judge('sound');
    return { ref: pick.ref, reason: `${picked}, again in another order, and nothing else once it was left out.` };
  }

  private distrust(reason: string): ElementAnswer {
    this.client.judge('unsound');
    return { ref: undefined, reason };
  }
}

const sentence = (text: string): string => text.replace(/\.?$/, '.');
