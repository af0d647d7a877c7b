import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import { deserializeMessage, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import spawn from 'cross-spawn';
import type { ServerEndpoint } from '../protocol/launch';
import { ignore, messageOf } from '../system/errors';
import { markIntegers } from './exact-integers';
import { replyLines } from './reply-lines';

const LONGEST_STRAY_LINE = 500;

/** Stands in for the SDK's, which rounds huge integers and takes quadratic time over a large reply. */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Why this side gave up on the server, if it did. */
  fault?: string;
  private child?: ChildProcessWithoutNullStreams;

  /** `onText` gets the server's stderr, and what it prints on stdout that is not a message. */
  constructor(
    private readonly endpoint: Extract<ServerEndpoint, { command: string }>,
    private readonly onText: (line: string) => void,
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.endpoint;
    const options = { env: { ...getDefaultEnvironment(), ...env }, cwd, windowsHide: true };
    const child = (this.child = spawn(command, args, options) as ChildProcessWithoutNullStreams);
    child.on('error', ignore).on('close', () => this.ended());
    child.stdin.on('error', ignore);
    createInterface({ input: child.stderr }).on('line', this.onText);
    const lines = replyLines();
    child.stdout.on('error', ignore).on('data', (chunk: Buffer) => {
      try {
        for (const line of lines.push(chunk)) this.receive(line);
      } catch (error) {
        this.fault = messageOf(error);
        this.onText(this.fault);
        child.stdout.destroy();
        this.ended();
      }
    });
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child!.stdin.write(serializeMessage(message));
  }

  /** The protocol's way to ask a server to leave. */
  async close(): Promise<void> {
    this.child?.stdin.end();
  }

  private receive(line: string): void {
    let message: JSONRPCMessage;
    try {
      message = deserializeMessage(markIntegers(line));
    } catch {
      // A line that is cut could hold part of a secret, which the log would not know.
      if (line.trim())
        this.onText(line.length > LONGEST_STRAY_LINE ? '(a long line that is not an MCP message)' : line);
      return;
    }
    this.onmessage?.(message);
  }

  private ended(): void {
    const { onclose } = this;
    this.onclose = undefined;
    onclose?.();
  }
}
