import { createInterface } from 'node:readline';
import { ExplainedError } from '../portable/errors.js';

/** Asks the user, a line for each answer. The answers may also be piped in. */
export class Questions {
  private readonly input = createInterface({ input: process.stdin });
  private readonly answers = this.input[Symbol.asyncIterator]();

  constructor(private readonly output: NodeJS.WriteStream) {}

  async ask(question: string): Promise<string> {
    this.output.write(question);
    const answer = await this.answers.next();
    this.output.write('\n');
    if (!answer.done) return answer.value.trim();
    throw new ExplainedError(
      'the input ended with no answer, so nothing was changed. Pass --yes to skip the questions.',
    );
  }

  close(): void {
    this.input.close();
  }
}
