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
  inputsAfter(field: Element): HTMLInputElement[];
  heldBy(kit: Kit, target: Element): Held | null;
  isEditorInput(element: Element): boolean;
  drawnText(root: Element): string;
  sendKey(input: HTMLElement, key: string, held?: KeyboardEventInit): boolean;
  selectAll(kit: Kit, input: HTMLElement): boolean;
  copySelection(input: HTMLElement): Copied | undefined;
  readEditable(kit: Kit, input: HTMLElement): string;
  readBehindTextarea(kit: Kit, input: HTMLTextAreaElement): string;
  readEditor(kit: Kit, input: HTMLElement): string | undefined;
}
