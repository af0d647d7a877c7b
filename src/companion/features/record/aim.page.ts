import { chainOf, elementAt } from '../../injected/dom';
import { isEditor } from './fields.page';

const ROLES = 'button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio'.split(' ');
const CONTROLS = `button, a[href], input, select, textarea, summary, ${ROLES.map((role) => `[role=${role}]`).join()}`;
const REVEALING = ['display', 'visibility', 'opacity', 'pointer-events'];

/** What a person means by pointing at an element: the button and not its icon, the editor and not a paragraph. */
export function meantBy(hit: Element): Element {
  const chain = chainOf(hit);
  if (isEditor(hit)) return chain.find((each) => !each.parentElement || !isEditor(each.parentElement))!;
  return chain.find((each) => each.matches(CONTROLS)) ?? chain.findLast((each) => each.matches('svg')) ?? hit;
}

/** Gives none where a click in the element's middle does the same. */
export function positionIn(element: Element, { clientX, clientY }: MouseEvent): string | undefined {
  if (element.matches(`${CONTROLS}, label`) || element.getClientRects().length > 1) return undefined;
  const { left, top, width, height } = element.getBoundingClientRect();
  const middle = elementAt(left + width / 2, top + height / 2);
  if (middle && meantBy(middle) === element && !element.matches('canvas, svg')) return undefined;
  return `${Math.round(clientX - left - element.clientLeft)},${Math.round(clientY - top - element.clientTop)}`;
}

function rulesIn(holder: CSSStyleSheet | CSSGroupingRule): CSSStyleRule[] {
  try {
    return [...holder.cssRules].flatMap((rule) => {
      if (rule instanceof CSSStyleRule) return rule;
      if (rule instanceof CSSImportRule && rule.styleSheet) return rulesIn(rule.styleSheet);
      return rule instanceof CSSGroupingRule ? rulesIn(rule) : [];
    });
  } catch {
    // A style sheet of another origin cannot be read.
    return [];
  }
}

/** The elements, from the outside in, that a style sheet wants hovered before it shows this one. */
export function revealersOf(element: Element): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const chain = chainOf(element);
  const revealers = [...root.styleSheets, ...root.adoptedStyleSheets]
    .flatMap(rulesIn)
    .filter((rule) => rule.selectorText.includes(':hover'))
    .filter(({ style }) => REVEALING.some((name) => style.getPropertyValue(name) !== ''))
    .flatMap(({ selectorText }) => selectorText.split(/,(?![^(]*\))/))
    .flatMap((selector) => {
      const hovered = /^(.*:hover[^\s()]*)\s[^()]*$/.exec(selector.trim())?.[1];
      if (!hovered || !CSS.supports(`selector(${hovered})`)) return [];
      const shown = chain.find((each) => each.matches(selector));
      return shown?.parentElement?.closest(hovered) ?? [];
    });
  return chain.filter((each) => revealers.includes(each)).reverse();
}
