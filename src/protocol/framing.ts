import type { Socket } from 'node:net';
import { Failure } from '../system/errors';

const NEWLINE = 0x0a;

export function encodeFrame(message: unknown): string {
  return `${JSON.stringify(message)}\n`;
}

/** Splits bytes into lines, so a character may straddle two chunks. Each byte is copied once, however long its line. */
export class LineReader {
  private chunks: Uint8Array[] = [];
  private size = 0;

  constructor(
    private readonly maxBytes = Infinity,
    private readonly tooLong = new Failure('usage', `The request is larger than ${maxBytes} bytes.`),
  ) {}

  push(chunk: Uint8Array): string[] {
    const lines: string[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.keep(chunk.subarray(start, end));
      lines.push(this.rest());
      start = end + 1;
    }
    this.keep(chunk.subarray(start));
    return lines;
  }

  /** Takes what has come since the last line ended. */
  rest(): string {
    this.size = 0;
    return Buffer.concat(this.chunks.splice(0)).toString();
  }

  private keep(bytes: Uint8Array): void {
    this.size += bytes.length;
    if (this.size > this.maxBytes) throw this.tooLong;
    this.chunks.push(bytes);
  }
}

export function decodeFrame(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new Failure('usage', 'The request is not a line of JSON.');
  }
}

/** For peers that are our own code; the daemon reads requests with more care. */
export function onFrames<Frame>(socket: Socket, handle: (frame: Frame) => void): void {
  const reader = new LineReader();
  socket.on('data', (chunk: Buffer) => {
    try {
      for (const line of reader.push(chunk)) handle(decodeFrame(line) as Frame);
    } catch (error) {
      socket.destroy(error as Error);
    }
  });
}
