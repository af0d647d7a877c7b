import { parentOf } from '../../injected/dom';
import { isDisplayed } from '../../injected/visibility';

const isOffered = (element: Element): boolean =>
  isDisplayed(element) && getComputedStyle(element).pointerEvents !== 'none';

/** Gives a test for whether a `:hover` rule makes an invisible element visible, or lets the pointer reach it. */
export function hoverTest(): (element: Element) => boolean {
  const selectorsByRoot = new Map<Node, string>();

  function revealing(rules: CSSRuleList): string[] {
    return [...rules].flatMap((rule) => {
      if (!(rule instanceof CSSStyleRule)) return rule instanceof CSSGroupingRule ? revealing(rule.cssRules) : [];
      const reveals = rule.style.visibility === 'visible' || /^(auto|all)$/.test(rule.style.pointerEvents);
      if (!reveals || !rule.selectorText.includes(':hover')) return [];
      return [rule.selectorText.replaceAll(':hover', ':is(*)')];
    });
  }

  function selectorsIn(root: Document | ShadowRoot): string {
    const found = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => {
      try {
        return revealing(sheet.cssRules);
      } catch {
        // A sheet from another origin cannot be read.
        return [];
      }
    });
    // Within `:is`, a selector that cannot match elements does not spoil the others.
    return `:is(${found.join()})`;
  }

  return (element) => {
    const root = element.getRootNode() as Document | ShadowRoot;
    if (!selectorsByRoot.has(root)) selectorsByRoot.set(root, selectorsIn(root));
    const revealed = element.closest(selectorsByRoot.get(root)!);
    const around = revealed && parentOf(revealed);
    return Boolean(around) && !isOffered(revealed!) && isOffered(around!);
  };
}
