import type { Socket } from 'node:net';
import { Failure } from '../system/errors';

const NEWLINE = 0x0a;

export function encodeFrame(message: unknown): string {
  return `${JSON.stringify(message)}\n`;
}

/** One JSON value a line. Lines are split as bytes, so a character may straddle two chunks. */
export class FrameReader {
  private chunks: Buffer[] = [];
  private size = 0;

  constructor(private readonly maxBytes = Infinity) {}

  push(chunk: Buffer): unknown[] {
    const frames: unknown[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.keep(chunk.subarray(start, end));
      frames.push(this.decode());
      start = end + 1;
    }
    this.keep(chunk.subarray(start));
    return frames;
  }

  private keep(bytes: Buffer): void {
    this.size += bytes.length;
    if (this.size > this.maxBytes) throw new Failure('usage', `The request is larger than ${this.maxBytes} bytes.`);
    this.chunks.push(bytes);
  }

  private decode(): unknown {
    const line = Buffer.concat(this.chunks).toString();
    this.chunks = [];
    this.size = 0;
    try {
      return JSON.parse(line);
    } catch {
      throw new Failure('usage', 'The request is not a line of JSON.');
    }
  }
}

/** For peers that are our own code; the daemon reads requests with more care. */
export function onFrames<Frame>(socket: Socket, handle: (frame: Frame) => void): void {
  const reader = new FrameReader();
  socket.on('data', (chunk: Buffer) => {
    try {
      for (const frame of reader.push(chunk)) handle(frame as Frame);
    } catch (error) {
      socket.destroy(error as Error);
    }
  });
}
