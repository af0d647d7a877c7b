import { chainOf, elementsIn } from '../../injected/dom';
import { renderedText } from '../../injected/rendered-text';
import { hasWindowedEditor } from '../fill/editors.page';
import { claimedRows, contentBoxes, possibleVirtualLists } from '../tables/partly-drawn.page';

export interface DrawnText {
  text: string;
  lists: Element[];
  /** How many rows the element says that it has, if it is a list that draws fewer. */
  claimed?: number;
  /** It has a code editor with more lines than are drawn. */
  inEditor: boolean;
  /** What it shows is its value, which is no part of its text. */
  showsValue: boolean;
}

export function drawnText(element: Element): DrawnText {
  // A list that is only a part of the element may be one page of many, and that page is all of its text there.
  const claims = elementsIn(element).filter((each) => claimedRows(each, element));
  const own = claims.find((each) => each.textContent?.trim() === element.textContent?.trim());
  return {
    text: renderedText(element),
    lists: possibleVirtualLists(element),
    claimed: own && claimedRows(own, element),
    inEditor: hasWindowedEditor(element) && !editorsShowAll(element),
    showsValue:
      element.matches('textarea, input:not([type=checkbox], [type=radio])') &&
      (element as HTMLInputElement).value !== '',
  };
}

/** An editor that draws only some lines keeps a gap for the others, or has lines up to its edge and beyond. */
function editorsShowAll(root: Element): boolean {
  if ([...root.querySelectorAll('[contenteditable=true] > div:empty')].some((gap) => gap.clientHeight > 100))
    return false;
  return [...root.querySelectorAll('textarea')].every((input) => {
    const editor = chainOf(input)
      .slice(1)
      .find((each) => contentBoxes(each).length > 0);
    if (!editor || !hasWindowedEditor(editor)) return true;
    const { top, bottom } = editor.getBoundingClientRect();
    const scrolls = elementsIn(editor).some(
      (each) =>
        each !== input &&
        each.scrollHeight > each.clientHeight * 2 &&
        each.clientHeight > 0 &&
        /auto|scroll/.test(getComputedStyle(each).overflowY),
    );
    return !scrolls && contentBoxes(editor).every((box) => box.top >= top - 1 && box.bottom <= bottom + 1);
  });
}

/** `roomy` are the boxes that only look like virtual lists, until scrolling has told. */
export function signsOfUndrawn(element: Element): { isCertain: boolean; roomy: Element[] } {
  const saysSo = elementsIn(element).some((each) => claimedRows(each, element));
  return {
    isCertain: saysSo || hasWindowedEditor(element),
    roomy: possibleVirtualLists(element).filter(hasAViewOfRoom),
  };
}

export function drawsOnlyAPart(element: Element): boolean {
  const { isCertain, roomy } = signsOfUndrawn(element);
  return isCertain || roomy.length > 0;
}

function hasAViewOfRoom(list: Element): boolean {
  const boxes = contentBoxes(list);
  const top = boxes.reduce((least, each) => Math.min(least, each.top), Infinity);
  const bottom = boxes.reduce((most, each) => Math.max(most, each.bottom), -Infinity);
  return list.scrollHeight - (bottom - top) > Math.min(list.clientHeight, innerHeight);
}

export function attributeOf(element: Element, name: string): string | null {
  return element.getAttribute(name);
}

export function innerHtml(element: Element): string {
  return element.innerHTML;
}
