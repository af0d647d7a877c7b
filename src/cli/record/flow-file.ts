import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { commandLines } from '../../syntax/flow-words';
import { Failure, messageOf } from '../../system/errors';

const FINALLY = /^[ \t]*finally[ \t]*\r?$/m;

/** The flow that is being recorded. It is read again for each change, so that an edit made meanwhile stays. */
export class FlowFile {
  /** Whether it had a step before the recording. */
  readonly hadSteps: boolean;
  private written: string[] = [];
  private encoding: 'utf8' | 'utf16le' = 'utf8';

  constructor(readonly path: string) {
    const [steps] = this.read();
    this.hadSteps = [...commandLines(steps)].some(({ source }) => !source.startsWith('@'));
  }

  /** Takes all the recorded lines, and replaces those that have changed since the last time. */
  update(lines: string[]): void {
    const changed = this.written.findIndex((line, at) => line !== lines[at]);
    const from = changed < 0 ? this.written.length : changed;
    if (changed < 0 && lines.length === from) return;
    const [steps, rest] = this.read();
    const newline = steps.includes('\r\n') ? '\r\n' : '\n';
    const stale = this.written.slice(from).join(newline);
    const body = steps.trimEnd();
    const kept = (body.endsWith(stale) ? body.slice(0, body.length - stale.length) : body).trimEnd();
    const text = [...(kept ? [kept] : []), ...lines.slice(from), ...(rest ? ['', rest] : [''])].join(newline);
    this.attempt(() => {
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileSync(this.path, this.encoding === 'utf8' ? text : text.replace(/^\uFEFF?/, '\uFEFF'), this.encoding);
    });
    this.written = lines;
  }

  /** New steps go before `finally`, where they are not taken for the clean-up. */
  private read(): [steps: string, rest: string] {
    const text = this.attempt(() => {
      const bytes = existsSync(this.path) ? readFileSync(this.path) : Buffer.alloc(0);
      // As PowerShell writes it.
      this.encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8';
      const read = bytes.toString(this.encoding);
      if (read.includes('\0') || !Buffer.from(read, this.encoding).equals(bytes))
        throw new Error('it is not UTF-8 text');
      return read;
    });
    const at = FINALLY.exec(text)?.index ?? text.length;
    return [text.slice(0, at), text.slice(at)];
  }

  private attempt<Value>(work: () => Value): Value {
    try {
      return work();
    } catch (error) {
      throw new Failure('usage', `Cannot record into ${this.path}: ${messageOf(error)}. Name another file.`);
    }
  }
}
