/** What a copy gave. It is `rich` if the editor's text has formatting. */
export interface Copied {
  text: string;
  rich: boolean;
}

export interface Held {
  value: string;
  /** It is an editor that could not be asked, so `value` is only what it has drawn. */
  drawnOnly?: boolean;
}

/** The functions of `editors.ts` and `field-reading.ts`, as they reach one another inside the page. */
export interface Kit {
  focused(): HTMLElement | null;
  fieldOf(kit: Kit, target: Element): HTMLElement;
  heldBy(kit: Kit, target: Element): Held | null;
  isEditorInput(kit: Kit, element: Element): boolean;
  drawnText(kit: Kit, root: Element): string;
  sendKey(kit: Kit, input: HTMLElement, key: string, held?: KeyboardEventInit): boolean;
  selectAll(kit: Kit, input: HTMLElement): boolean;
  copySelection(kit: Kit, input: HTMLElement): Copied | undefined;
  readEditable(kit: Kit, input: HTMLElement): string;
  readBehindTextarea(kit: Kit, input: HTMLTextAreaElement): string;
  readEditor(kit: Kit, input: HTMLElement): string | undefined;
}
