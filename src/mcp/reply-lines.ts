import { formatBytes } from '../system/text-file';

const LARGEST_REPLY = 256 * 1024 * 1024;
const NEWLINE = 0x0a;

/** Splits a server's output into lines. The SDK's reader copies all that it holds for each chunk; this copies once. */
export class ReplyLines {
  private chunks: Uint8Array[] = [];
  private size = 0;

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
    const line = Buffer.concat(this.chunks).toString();
    this.chunks = [];
    this.size = 0;
    return line;
  }

  private keep(bytes: Uint8Array): void {
    this.size += bytes.length;
    if (this.size > LARGEST_REPLY)
      throw new Error(`A reply is larger than the limit of ${formatBytes(LARGEST_REPLY)}.`);
    this.chunks.push(bytes);
  }
}
