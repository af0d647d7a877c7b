/** Names the companion's socket for `show`, in the session's private work folder. */
export const VIEW_SOCKET = 'view';

/** The files that a person gives lie in this folder of the work folder, in one more that is named by the question's id. */
export const GIVEN_FOLDER = 'given';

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
  | ({ type: 'answer' } & Answer)
  | { type: 'tab'; id: number };

export interface Choice {
  /** Its place among all options of the list. */
  index: number;
  label: string;
  group?: string;
  disabled: boolean;
  selected: boolean;
}

/** What the browser would draw over the page, and so is in no picture. */
export type Asked =
  | { kind: 'alert' | 'confirm' | 'prompt' | 'beforeunload'; message: string; value: string }
  | { kind: 'list'; choices: Choice[] }
  | { kind: 'picker'; type: string; value: string; min: string; max: string; step: string }
  | { kind: 'files'; accept: string; multiple: boolean; folder: boolean }
  | { kind: 'login'; origin: string; realm: string; refused: boolean };

export type Question = Asked & { id: number };

/** It counts only for the question of its `id`. `text` is a prompt's answer, a choice's index, a value or a password. */
export interface Answer {
  id: number;
  accept: boolean;
  text?: string;
  username?: string;
  /** Their paths within the question's folder. */
  files?: string[];
}

export interface ViewState {
  tabs: { id: number; title: string; url: string; current: boolean }[];
  /** The id of the tab in the picture. */
  shown?: number;
  question?: Question;
}

export type ToView = { type: 'watch'; on: boolean } | { type: 'gestures'; gestures: Gesture[] };

/** `jpeg` is in base64. A `done` answers each `gestures`, in order. */
export type FromView =
  { type: 'ready' } | { type: 'state'; state: ViewState } | { type: 'picture'; jpeg: string } | { type: 'done' };

/** What the viewer's page gets when it asks for news. It has a picture only if the viewer lacks the newest. */
export interface News {
  version: number;
  state?: ViewState;
  jpeg?: string;
  ended?: string;
}
