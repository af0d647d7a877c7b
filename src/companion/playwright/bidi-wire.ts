// Playwright drives a stock Firefox over WebDriver BiDi, with gaps. This stands between the two, where the files named
// `bidi-*` fill them.
import { setImmediate } from 'node:timers/promises';
import { ignore, messageOf } from '../../system/errors';

interface Message {
  id?: number;
  type?: string;
  method?: string;
  params?: object;
  result?: unknown;
  error?: string;
  message?: string;
}

export interface Transport {
  send(message: Message): void;
  close(): void;
  onmessage?(message: Message): void;
  onclose?(reason?: string): void;
}

/** Gives false to keep the event from later listeners and Playwright. A promise holds it back, and all that follows it. */
type Listener<Params> = (params: Params) => unknown;

/** Far from Playwright's own ids, which count from 1. */
const FIRST_ID = 2 ** 40;

export class Wire implements Transport {
  onmessage?: (message: Message) => void;
  onclose?: (reason?: string) => void;
  private lastId = FIRST_ID;
  private readonly asked = new Map<number, (reply: Message) => void>();
  private readonly standIns = new Map<string, (params: never) => unknown>();
  private readonly listeners = new Map<string, Set<Listener<never>>>();
  private readonly queue: Message[] = [];

  constructor(private readonly browser: Transport) {
    browser.onmessage = (message) => {
      const answer = this.asked.get(message.id!);
      if (!answer) return this.enqueue(message);
      this.asked.delete(message.id!);
      answer(message);
    };
    browser.onclose = (reason) => {
      this.onclose?.(reason);
      for (const answer of this.asked.values()) answer({ error: 'no such frame', message: 'The browser has closed' });
    };
  }

  send(message: Message): void {
    const standIn = this.standIns.get(message.method!);
    if (!standIn) return this.browser.send(message);
    const { id } = message;
    new Promise((resolve) => resolve(standIn(message.params as never))).then(
      (result = {}) => this.enqueue({ id, type: 'success', result }),
      (error: Error) => this.enqueue({ id, type: 'error', error: error.name, message: messageOf(error) }),
    );
  }

  close(): void {
    this.browser.close();
  }

  /** Sends a command of our own. Its error has the protocol's code for a name. */
  ask<Result>(method: string, params: object): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.asked.set(++this.lastId, ({ result, error, message }) =>
        error ? reject(Object.assign(new Error(message), { name: error })) : resolve(result as Result),
      );
      this.browser.send({ id: this.lastId, method, params });
    });
  }

  /** Has `answer` carry out each of Playwright's commands of that name. */
  standIn<Params>(method: string, answer: (params: Params) => unknown): void {
    this.standIns.set(method, answer);
  }

  /** Hears an event before Playwright does, and may change it. Gives the function that ends this. */
  on<Params>(method: string, listener: Listener<Params>): () => void {
    const listeners = this.listeners.get(method) ?? new Set();
    this.listeners.set(method, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** Tells of an event as if the browser had. */
  tell(method: string, params: object): void {
    this.enqueue({ type: 'event', method, params });
  }

  private enqueue(message: Message): void {
    if (this.queue.push(message) === 1) void this.drain();
  }

  private async drain(): Promise<void> {
    for (let message; (message = this.queue[0]);) {
      let passes = true;
      for (const listener of this.listeners.get(message.method!) ?? []) {
        const verdict = listener(message.params as never);
        passes = (verdict instanceof Promise ? await verdict.catch(ignore) : verdict) !== false;
        if (!passes) break;
      }
      if (passes) this.onmessage?.(message);
      // Playwright expects each message in a turn of its own.
      await setImmediate();
      this.queue.shift();
    }
  }
}
