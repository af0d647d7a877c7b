import { pathToFileURL } from 'node:url';
import { markup, type Markup } from './markup';

export interface View {
  /** What the evidence's paths are relative to. Without it, they are absolute. */
  folder?: string;
  /** Whether the test is unfolded when the page opens. The images of the others load when they are. */
  open: boolean;
  /** By the path of their diff. */
  differences: Map<string, Difference>;
}

/** The size of a diff, and where its topmost marked pixel is. */
export interface Difference {
  width: number;
  height: number;
  x: number;
  y: number;
}

export function addressOf(path: string, { folder }: View): string {
  return folder === undefined ? pathToFileURL(path).href : path;
}

export function image(path: string, alt: string, view: View): Markup {
  return markup`<img loading="${view.open ? 'eager' : 'lazy'}" src="${addressOf(path, view)}" alt="${alt}">`;
}

export function figure(caption: string, path: string, view: View): Markup {
  return markup`<figure><figcaption>${caption}</figcaption><a href="${addressOf(path, view)}">${image(path, caption, view)}</a></figure>`;
}
