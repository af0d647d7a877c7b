import type { Gesture, Modifiers, News } from '../../../protocol/live-view';

export interface Patience {
  /** A request with no answer for this long has failed. */
  silenceMs: number;
  resendMs: number;
}

export interface Connection {
  send(gesture: Gesture): void;
  /** Gives why the file was not taken, if so. */
  sendFile(question: number, name: string, file: File): Promise<string | undefined>;
  /** Draws news until the view ends, and gives the reason. */
  follow(draw: (news: News) => Promise<void>): Promise<string>;
}

/** What the viewer's functions share. */
export interface Parts extends Connection {
  screen: HTMLCanvasElement;
  /** Out of sight. It has the focus, so that pasting, input methods and a phone's keyboard work. */
  keys: HTMLTextAreaElement;
  byId<Found extends HTMLElement>(id: string): Found;
  modifiersOf(event: MouseEvent | KeyboardEvent): Modifiers;
}
