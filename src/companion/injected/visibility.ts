// These functions are sent to the page as text, so each must stand alone.

/** The children as they are drawn: through open shadow roots and slots, and without the body of a closed `<details>`. */
export function drawnChildren(element: Element, style: CSSStyleDeclaration): Node[] {
  if (style.contentVisibility === 'hidden' && !/^(inline|contents)$/.test(style.display)) return [];
  if (element.matches('details:not([open])')) return [...element.querySelectorAll(':scope > summary')].slice(0, 1);
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/** Why no scrolling would show the element, given that its parent is shown. A shut one clips all to nothing. */
export function concealment(
  element: Element,
  style: CSSStyleDeclaration,
): 'hidden' | 'transparent' | 'shut' | undefined {
  if (style.display === 'contents') return undefined;
  if (style.display === 'none' || element.localName === 'noscript' || !element.checkVisibility()) return 'hidden';
  if (Number(style.opacity) < 0.05) return 'transparent';
  if (/^inset\((50|100)%\)|^circle\(0(px|%)?[ )]/.test(style.clipPath)) return 'hidden';
  const isPlaced = /absolute|fixed/.test(style.position);
  if (isPlaced && /^rect\(([01]px,? ?){4}\)/.test(style.getPropertyValue('clip'))) return 'hidden';
  const clips = style.display !== 'inline' && (style.overflowX !== 'visible' || style.overflowY !== 'visible');
  if ((!isPlaced && !clips && style.transform === 'none') || element.matches('html, body')) return undefined;
  const box = element.getBoundingClientRect();
  const isShut =
    (box.width <= 1 && style.overflowX !== 'visible') || (box.height <= 1 && style.overflowY !== 'visible');
  if (clips && isShut) return 'shut';
  if (/^matrix\(0, 0, 0,|^matrix\(.*, 0, 0, 0,.*,/.test(style.transform)) return 'hidden';
  if (!isPlaced || box.width === 0) return undefined;
  if (style.position === 'fixed' && (box.right <= 0 || box.left >= innerWidth)) return 'hidden';
  const isFarOff = (offset: string): boolean => parseFloat(offset) <= -999;
  return (isFarOff(style.left) && box.right < 0) || (isFarOff(style.top) && box.bottom < 0) ? 'hidden' : undefined;
}

/** The descendants that are placed against something outside of a shut box, which therefore does not clip them. */
export function escapeesOf(box: Element): Element[] {
  const below = (parent: Element): Element[] =>
    [...parent.children].flatMap((child) => {
      const { position, display, opacity } = getComputedStyle(child);
      if (display === 'none' || opacity === '0') return [];
      const escapes =
        /absolute|fixed/.test(position) && child instanceof HTMLElement && !box.contains(child.offsetParent);
      return escapes ? [child] : below(child);
    });
  return below(box);
}

/** Whether the element's own text can be seen. Its children may differ. */
export function showsText(style: CSSStyleDeclaration): boolean {
  if (style.visibility !== 'visible' || parseFloat(style.fontSize) < 1 || parseFloat(style.textIndent) <= -999)
    return false;
  return !/^rgba\(.*, 0\)$/.test(style.color) || style.backgroundClip.includes('text') || style.textShadow !== 'none';
}
