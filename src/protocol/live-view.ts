/** Names the companion's socket for `show`, in the session's private work folder. */
export const VIEW_SOCKET = 'view';

export interface Modifiers {
  alt: boolean;
  control: boolean;
  meta: boolean;
  shift: boolean;
}

/** From 0 to 1 across the picture, so that a viewer need not know the page's size or scale. */
export interface Point {
  x: number;
  y: number;
}

/** One thing that the person did. `buttons` is the DOM's bit mask. */
export type Gesture =
  | ({ type: 'mouse'; motion: 'down' | 'up' | 'move'; button: number; buttons: number; clicks: number } & Point &
      Modifiers)
  | ({ type: 'wheel'; dx: number; dy: number } & Point)
  | ({ type: 'key'; motion: 'down' | 'up'; key: string; code: string; keyCode: number } & Modifiers)
  | { type: 'text'; text: string }
  | { type: 'go'; where: 'back' | 'forward' | 'reload' }
  | { type: 'dialog'; accept: boolean; text: string }
  | { type: 'tab'; id: number };

export interface ViewState {
  tabs: { id: number; title: string; url: string; current: boolean }[];
  /** The id of the tab in the picture. */
  shown?: number;
  dialog?: { type: string; message: string; defaultValue: string };
}

export type ToView = { type: 'watch'; on: boolean } | { type: 'gestures'; gestures: Gesture[] };

/** `jpeg` is in base64. A `done` answers each `gestures`, in order. */
export type FromView =
  | { type: 'ready' }
  | { type: 'unsupported' }
  | { type: 'state'; state: ViewState }
  | { type: 'picture'; jpeg: string }
  | { type: 'done' };

/** What the viewer's page gets when it asks for news. It has a picture only if the viewer lacks the newest. */
export interface News {
  version: number;
  state?: ViewState;
  jpeg?: string;
  ended?: string;
}
