import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { AgentRequest, PausedStep, PauseReply } from '../../events/pause.js';

/** The server's end of one pause. */
export class PausedWorker {
  /** Settles when the pause is over, however it ended. */
  readonly ended: Promise<'expired' | 'over'>;
  private readonly awaiting: ((reply: PauseReply) => void)[] = [];
  private isOver = false;

  /** Gives `undefined` if the worker hangs up before it has described its step. */
  static async greet(socket: Socket): Promise<PausedWorker | undefined> {
    // A worker that is killed resets the connection, which then counts as closed.
    const reader = createInterface(socket).on('error', () => reader.close());
    const lines = reader[Symbol.asyncIterator]();
    const { value } = await lines.next().catch(() => ({ value: undefined }));
    const step: PausedStep | PauseReply | undefined = value && JSON.parse(value);
    return step && !('type' in step) ? new PausedWorker(socket, step, lines) : undefined;
  }

  private constructor(
    private readonly socket: Socket,
    readonly step: PausedStep,
    lines: AsyncIterable<string>,
  ) {
    this.ended = this.listen(lines)
      .catch(() => 'over' as const)
      .finally(() => {
        this.isOver = true;
        for (const settle of this.awaiting.splice(0)) settle({ type: 'expired' });
      });
  }

  /** The worker replies in the order of the requests. */
  ask(request: AgentRequest): Promise<PauseReply> {
    if (this.isOver) return Promise.resolve({ type: 'expired' });
    this.socket.write(`${JSON.stringify(request)}\n`);
    return new Promise((resolve) => this.awaiting.push(resolve));
  }

  private async listen(lines: AsyncIterable<string>): Promise<'expired' | 'over'> {
    for await (const line of lines) {
      const reply: PauseReply = JSON.parse(line);
      if (reply.type === 'expired') return 'expired';
      this.awaiting.shift()?.(reply);
      if (reply.type === 'goes-on') break;
    }
    return 'over';
  }
}
