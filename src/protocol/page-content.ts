/**
 * What a person sees of a page, as the companion hands it to `read`. Text has its white space as it is drawn, and a
 * form feed stands for a margin, which sets words apart as a space does.
 */
export type Content = string | ContentElement;

export type Landmark = 'main' | 'article' | 'navigation' | 'header' | 'footer' | 'sidebar' | 'dialog' | 'alert';

export type ContentKind =
  | 'inline'
  | 'block'
  /** Boxes side by side on one line. */
  | 'line'
  | 'heading'
  | 'list'
  | 'item'
  /** A list of terms, each followed by its values. */
  | 'terms'
  | 'term'
  | 'value'
  | 'quote'
  | 'rule'
  | 'listing'
  | 'table'
  | 'row'
  | 'cell'
  | 'link'
  | 'image'
  | 'strong'
  | 'emphasis'
  | 'delete'
  | 'code'
  /** A button, a field or an embedded object, which is written in brackets. */
  | 'control'
  | 'frame'
  /** Stands where there is content that a reader might miss. */
  | 'gap';

export type Gap = 'collapsed' | 'transparent' | 'partial' | 'opaque' | 'lazy-frame' | 'frame';

export interface ContentElement {
  kind: ContentKind;
  children: Content[];
  landmark?: Landmark;
  /** Its id or class suggests the main content. */
  looksMain?: boolean;
  /** The heading that `read` was given. */
  isTarget?: boolean;
  level?: number;
  /** A heading's box, as a snapshot writes it. */
  box?: string;
  url?: string;
  language?: string;
  /** The first number of an ordered list. */
  start?: number;
  isReversed?: boolean;
  /** The number that an item gives itself. */
  number?: number;
  isHeader?: boolean;
  columns?: number;
  rows?: number;
  gap?: Gap;
  /** Which of the document's frames this is. */
  frame?: number;
}

export interface PageContent {
  root: ContentElement;
  /** The target was a heading, so `root` is all of its document. */
  isSection: boolean;
}
