import { parentOf } from '../injected/dom';
import { isDisplayed } from '../injected/visibility';

/** A banner that has been answered often stays in the page, hidden. These controls are hidden while they are in use. */
export function isThereToUse(element: Element): boolean {
  const styledAway = element.matches('select, input:is([type=checkbox], [type=radio], [type=file])');
  return isDisplayed((styledAway && parentOf(element)) || element);
}
