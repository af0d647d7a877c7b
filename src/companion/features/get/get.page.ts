import { renderedText } from '../../injected/rendered-text';
import { hasWindowedEditor } from '../fill/editors.page';
import { isPartlyDrawn } from '../tables/partly-drawn.page';

/** `partial` says that the text is from a list or a code editor, which draws only some of its rows. */
export function drawnText(element: Element): { text: string; partial: boolean } {
  return { text: renderedText(element), partial: drawsOnlyAPart(element) };
}

export function drawsOnlyAPart(element: Element): boolean {
  return isPartlyDrawn(element) || hasWindowedEditor(element);
}

export function attributeOf(element: Element, name: string): string | null {
  return element.getAttribute(name);
}

export function innerHtml(element: Element): string {
  return element.innerHTML;
}
