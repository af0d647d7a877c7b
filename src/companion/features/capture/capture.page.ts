import type { Box } from '../../../syntax/boxes';
import { Kept } from '../../injected/wire';

/** The browser would turn the paper to suit the page's own size, whatever it is told. */
export function overridePageSize(): Kept<{ undo(): void }> {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('@page { size: auto !important }');
  document.adoptedStyleSheets.push(sheet);
  return new Kept({
    undo: () => void (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet)),
  });
}

/** Where an image of the viewport, or of the whole page, lies in the viewport. */
export function imageArea(fullPage: boolean): Box {
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (!fullPage) return { x: 0, y: 0, width: innerWidth, height: innerHeight };
  return {
    x: -scrollX,
    y: -scrollY,
    width: Math.max(innerWidth, scrollWidth),
    height: Math.max(innerHeight, scrollHeight),
  };
}

export function documentScrolls(): boolean {
  return innerHeight > 1 && document.documentElement.scrollHeight > innerHeight + 4;
}

export function hasBoxes(element: Element): boolean {
  return element.getClientRects().length > 0;
}
