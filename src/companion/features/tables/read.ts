import { renderedText } from '../../injected/rendered-text';
import { drawnTable, type DrawnTable, type ScrollTo } from './table.page';

/** `drawnTable` as a function that stands alone, and so can be sent to the page. */
export const readTable = new Function(
  'target',
  'scroll',
  `return (${drawnTable})(target, ${renderedText}, scroll)`,
) as (target: Element, scroll?: ScrollTo) => DrawnTable | null;
