import { createInterface } from 'node:readline';
import { ignore } from '../../system/errors';

export type Wish = 'failed' | 'all' | 'quit';

const WISHES = new Map<string, Wish>([
  ['', 'failed'],
  ['a', 'all'],
  ['q', 'quit'],
]);
const [CTRL_C, CTRL_D, CTRL_Z] = ['\x03', '\x04', '\x1a'];

/** What the user asks of `test --watch`: by a key on a terminal, and else by a line. The end of the input asks nothing. */
export class Keys {
  wish?: Wish;

  constructor(private readonly signal: AbortSignal) {
    const { stdin } = process;
    stdin.on('error', ignore);
    if (stdin.isTTY) {
      stdin.setRawMode(true).setEncoding('utf8');
      stdin.on('data', (keys: string) => this.press(keys));
    } else
      createInterface({ input: stdin })
        .on('line', (line) => this.ask(line))
        .on('error', ignore);
    signal.addEventListener('abort', this.close);
  }

  /** Gives the terminal back, so that a second Ctrl-C is a signal again. */
  readonly close = (): void => {
    this.signal.removeEventListener('abort', this.close);
    if (process.stdin.isTTY) process.stdin.setRawMode(false);
    process.stdin.destroy();
  };

  private press(keys: string): void {
    if (keys.includes(CTRL_C)) process.emit('SIGINT');
    else if (keys === CTRL_D) this.ask('q');
    else if (keys === CTRL_Z && process.platform !== 'win32') {
      process.stdin.setRawMode(false);
      // The whole job, as the terminal would have stopped it.
      process.kill(0, 'SIGTSTP');
      process.stdin.setRawMode(true);
    } else if (keys !== ' ') this.ask(keys);
  }

  private ask(text: string): void {
    const wish = WISHES.get(text.trim().toLowerCase());
    if (wish && this.wish !== 'quit' && !(wish === 'failed' && this.wish)) this.wish = wish;
  }
}
