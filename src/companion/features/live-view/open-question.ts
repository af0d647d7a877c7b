import type { Answer, Asked } from '../../../protocol/live-view';

/** Something that waits for the person, and how their answer reaches the browser. */
export interface OpenQuestion {
  /** The same object for as long as it is the same question. */
  about: object;
  asked: Asked;
  settle(answer: Answer): Promise<unknown>;
}
