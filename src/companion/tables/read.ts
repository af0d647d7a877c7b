import { renderedText } from '../in-page/readers';
import { drawnTable, type DrawnTable, type ScrollTo } from '../in-page/tables';

/** `drawnTable` as a function that stands alone, and so can be sent to the page. */
export const readTable = new Function(
  'target',
  'scroll',
  `return (${drawnTable})(target, ${renderedText}, scroll)`,
) as (target: Element, scroll?: ScrollTo) => DrawnTable | null;
