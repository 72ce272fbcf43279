import { once } from 'node:events';
import { createConnection, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Settings } from '../config/schema.js';
import type { ElementAnswer, ElementOption } from '../engine/advisor.js';
import type { Agent, AgentQuestion } from '../engine/agent.js';
import { within } from '../engine/pause.js';
import type { AgentLink, AgentRequest, PausedStep, PauseReply } from '../events/pause.js';
import { firstLineOf } from '../portable/errors.js';
import { MOST_PICTURED } from './locator/choice-lists.js';
import { describeOption } from './locator/element-asker.js';
import { simplifyPage } from './locator/simplify-page.js';
import { type CleanText, LENGTH, tidier } from './scrub.js';

/** The coding agent that has started this run, as one test reaches it through the MCP server. */
export function createAgent({ socket: path, limitMs }: AgentLink, settings: Settings, test: string): Agent {
  const tidy = tidier(settings);
  return {
    limitMs,
    async decide(question) {
      const socket = createConnection(path).on('error', () => {});
      const pause = new Pause(socket, question, tidy);
      try {
        const answer = await within(
          limitMs,
          pause.serve(test).catch(() => GONE),
        );
        if (!answer) pause.send({ type: 'expired' });
        return answer ?? { ref: undefined, reason: `The agent gave no answer within ${limitMs / 1000} s.` };
      } finally {
        socket.end();
      }
    },
  };
}

const GONE: ElementAnswer = { ref: undefined, reason: 'The agent was no longer there.' };

class Pause {
  /** The options, in the order of their numbers. */
  private numbered: ElementOption[] = [];

  constructor(
    private readonly socket: Socket,
    private readonly question: AgentQuestion,
    private readonly tidy: CleanText,
  ) {}

  async serve(test: string): Promise<ElementAnswer> {
    await once(this.socket, 'connect');
    const lines = createInterface(this.socket)[Symbol.asyncIterator]();
    this.send(await this.describe(test));
    for await (const line of lines) {
      const answer = await this.take(JSON.parse(line)).catch((error: unknown) => this.refuse(firstLineOf(error)));
      if (!answer) continue;
      this.send({ type: 'goes-on' });
      return answer;
    }
    return GONE;
  }

  send(message: PausedStep | PauseReply): void {
    this.socket.write(`${JSON.stringify(message)}\n`);
  }

  private async describe(test: string): Promise<PausedStep> {
    const { question, tidy } = this;
    const { html, options } = await question.page();
    const { outline, numbered } = simplifyPage(html, options, tidy);
    this.numbered = numbered;
    const listed = options.flatMap((option) =>
      numbered.includes(option) ? { option, number: numbered.indexOf(option) + 1 } : [],
    );
    const marks = listed.slice(0, MOST_PICTURED).map(({ option, number }) => ({ ref: option.ref, number }));
    return {
      test,
      address: tidy(question.address, LENGTH.line),
      action: question.action,
      locator: tidy(question.locator, LENGTH.line),
      intent: question.intent && tidy(question.intent, LENGTH.intent),
      recorded: question.recorded && describeOption(question.recorded, tidy),
      evidence: question.evidence.map((line) => tidy(line, LENGTH.note)),
      candidates: listed.map(({ option, number }) => ({ number, element: describeOption(option, tidy) })),
      page: outline,
      picture: await question.picture(marks),
    };
  }

  /** Gives the answer if the request ends the pause, and replies to any other. */
  private async take(request: AgentRequest): Promise<ElementAnswer | undefined> {
    if (request.type === 'decline') return { ref: undefined, reason: 'The agent declined.' };
    if ('candidate' in request)
      return this.choose(this.numbered[request.candidate - 1], 'no candidate has that number');
    const { count, elements } = await this.question.find(request.locator);
    if (request.type === 'choose') {
      if (count !== 1) return this.refuse(`the locator finds ${count} elements, and must find one`);
      return this.choose(elements[0]?.option, 'it only holds other elements, and is nothing that a step could mean');
    }
    const shown = elements.map(({ option, objection }) => ({
      element: describeOption(option, this.tidy),
      ...(objection && { refused: this.tidy(objection, LENGTH.line) }),
    }));
    return void this.send({ type: 'found', count, elements: shown });
  }

  private async choose(option: ElementOption | undefined, whyNone: string): Promise<ElementAnswer | undefined> {
    const objection = option ? await this.question.check(option.ref) : whyNone;
    return objection || !option
      ? this.refuse(objection ?? whyNone)
      : { ref: option.ref, reason: 'The agent chose it.' };
  }

  private refuse(why: string): undefined {
    return void this.send({ type: 'refused', why: this.tidy(why, LENGTH.line) });
  }
}
