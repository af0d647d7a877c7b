import type { Gesture, Modifiers } from '../../../protocol/live-view';

/** What the viewer's functions share. */
export interface Parts {
  screen: HTMLCanvasElement;
  /** Out of sight. It has the focus, so that pasting, input methods and a phone's keyboard work. */
  keys: HTMLTextAreaElement;
  byId<Found extends HTMLElement>(id: string): Found;
  send(gesture: Gesture): void;
  modifiersOf(event: MouseEvent | KeyboardEvent): Modifiers;
}
