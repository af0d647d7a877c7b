// Whether an element is visible. Each answer asks for more than the one before it: `isRendered`, `isDisplayed`,
// `takesRoom` and `seenPart`. `whyUnseen` is what a check means by visible.
import { chainOf, drawnChildren, parentOf, shapeOf, tagOf } from './dom';

const FAINTEST = 0.05;

/** It is laid out, or has no box of its own and its parent is. */
export function isRendered(element: Element): boolean {
  if (element.checkVisibility()) return true;
  const boxless = element.matches('option, optgroup') || getComputedStyle(element).display === 'contents';
  const parent = boxless ? parentOf(element) : undefined;
  return parent !== undefined && isRendered(parent);
}

export function isDisplayed(element: Element): boolean {
  return isRendered(element) && getComputedStyle(element).visibility === 'visible';
}

/** The box of a drawn line leaves out its stroke, so that a level or an upright one would have no area. */
function paintedBox(element: Element): DOMRect {
  const box = shapeOf(element).getBoundingClientRect();
  const isLine =
    element instanceof SVGGeometryElement &&
    box.width > 0 !== box.height > 0 &&
    getComputedStyle(element).stroke !== 'none';
  return isLine ? new DOMRect(box.x - 1, box.y - 1, box.width + 2, box.height + 2) : box;
}

export function takesRoom(element: Element): boolean {
  if (!isDisplayed(element)) return false;
  const { width, height } = paintedBox(element);
  return width > 0 && height > 0;
}

/** What can be seen of a box that has no size, since its content floats or is positioned, as a dialog's often is. */
export function overflowOf(element: Element): Element | undefined {
  if (!isDisplayed(element) || takesRoom(element)) return undefined;
  for (const child of drawnChildren(element, getComputedStyle(element))) {
    const seen = child instanceof Element && (obstacleTo(child) ? overflowOf(child) : child);
    if (seen) return seen;
  }
  return undefined;
}

/** The chain, as far as it can fade or clip the element. What is in the top layer escapes its ancestors. */
export function paintChainOf(element: Element): Element[] {
  const chain = chainOf(element);
  const top = chain.findIndex((each) => each.matches(':modal, :popover-open'));
  return top < 0 ? chain : chain.slice(0, top + 1);
}

function ownOpacity({ opacity, filter }: CSSStyleDeclaration): number {
  return Number(opacity) * Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1);
}

export function opacityOf(element: Element): number {
  return paintChainOf(element).reduce((product, each) => product * ownOpacity(getComputedStyle(each)), 1);
}

function isClippedToNothing({ clipPath, position, clip }: CSSStyleDeclaration): boolean {
  const insets = /^inset\(([^()]*?)( round .*)?\)/.exec(clipPath)?.[1]!.split(' ') ?? [];
  const [top = 0, right = top, bottom = top, left = right] = insets.map((each) =>
    each.endsWith('%') ? parseFloat(each) : 0,
  );
  return (
    /^circle\(0(px|%)?[ )]/.test(clipPath) ||
    Math.max(top + bottom, left + right) >= 100 ||
    (/absolute|fixed/.test(position) && /^rect\((([01]px,? ?){4}|(\d+px), (\d+px), \3, \4)\)$/.test(clip))
  );
}

/** The back of a card that turns over is not drawn while it faces away. */
function facesAway(chain: Element[]): boolean {
  const styles = chain.map((each) => getComputedStyle(each));
  const face = styles.findIndex(({ backfaceVisibility }) => backfaceVisibility === 'hidden');
  if (face < 0) return false;
  let turn = new DOMMatrix();
  for (const [at, { transform, transformStyle, rotate }] of styles.slice(face).entries()) {
    if (at > 0 && transformStyle !== 'preserve-3d') break;
    if (rotate !== 'none') return false;
    turn = new DOMMatrix(transform).multiply(turn);
  }
  return turn.m33 < 0;
}

/** Whether its overflow is the window's. The body's is, unless the root has one of its own. */
export function isViewport(element: Element): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && getComputedStyle(root).overflow === 'visible');
}

const containsPaint = (style: CSSStyleDeclaration): boolean =>
  /paint|strict|content/.test(style.contain) || style.contentVisibility === 'auto';

/** The boxes that clip an element, from the inside out, and whether it stays in place when the document scrolls. */
export function panesAround(element: Element): { panes: Element[]; fixed: boolean } {
  const panes: Element[] = [];
  let { position } = getComputedStyle(element);
  for (const each of paintChainOf(element).slice(1)) {
    const own = getComputedStyle(each);
    const holdsFixed =
      containsPaint(own) ||
      [own.transform, own.translate, own.scale, own.filter, own.perspective].some((value) => value !== 'none') ||
      /layout|transform/.test(own.contain + own.willChange);
    // A positioned element escapes the boxes between it and its containing block.
    const escapes = position === 'fixed' || (position === 'absolute' && own.position === 'static');
    if (own.display === 'contents' || (escapes && !holdsFixed)) continue;
    position = own.position;
    const clips = own.overflow !== 'visible' || containsPaint(own);
    if (clips && own.display !== 'inline' && !isViewport(each)) panes.push(each);
  }
  return { panes, fixed: position === 'fixed' };
}

export type Edges = Pick<DOMRect, 'left' | 'top' | 'right' | 'bottom'>;

/** The part that is neither faded nor clipped away, or why there is none. With `scrolling`, panes may be scrolled. */
export function seenPart(element: Element, { scrolling = false } = {}): Edges | string {
  if (!takesRoom(element)) return 'hidden';
  const chain = paintChainOf(element);
  if (opacityOf(element) < FAINTEST) {
    const opacities = chain.map((each) => ownOpacity(getComputedStyle(each)));
    const least = Math.min(...opacities);
    return `transparent: ${tagOf(chain[opacities.indexOf(least)]!)} has opacity ${least}`;
  }
  const collapsed = chain.find((each) => isClippedToNothing(getComputedStyle(each)));
  if (collapsed) return `clipped by ${tagOf(collapsed)}`;
  if (facesAway(chain)) return 'turned away';
  let { left, top, right, bottom } = paintedBox(element);
  const reachable = (overflow: string): boolean => scrolling && /auto|scroll/.test(overflow);
  for (const pane of panesAround(element).panes) {
    const [own, edge] = [getComputedStyle(pane), pane.getBoundingClientRect()];
    // What the browser skips off screen has its size only once it is scrolled to.
    if (scrolling && own.contentVisibility === 'auto' && own.overflow === 'visible') continue;
    if (reachable(own.overflowX)) ({ left, right } = edge);
    else if (containsPaint(own) || own.overflowX !== 'visible')
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
    if (reachable(own.overflowY)) ({ top, bottom } = edge);
    else if (containsPaint(own) || own.overflowY !== 'visible')
      [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
    if (right <= left || bottom <= top || (edge.width <= 1 && edge.height <= 1)) return `clipped by ${tagOf(pane)}`;
  }
  return { left, top, right, bottom };
}

/** What keeps a person from seeing the element, however they scroll. */
export function whyUnseen(element: Element): string | undefined {
  const why = obstacleTo(element);
  return why && (hasStandIn(element) || overflowOf(element)) ? undefined : why;
}

function obstacleTo(element: Element): string | undefined {
  const part = seenPart(element, { scrolling: true });
  if (typeof part === 'string') return part;
  const { direction, writingMode } = getComputedStyle(document.body ?? document.documentElement);
  const beginsTopLeft = direction === 'ltr' && writingMode === 'horizontal-tb';
  const isLocked = [document.documentElement, document.body].some(
    (each) => each && isViewport(each) && /hidden|clip/.test(getComputedStyle(each).overflowX),
  );
  const isOutside = panesAround(element).fixed
    ? part.right <= 0 || part.bottom <= 0 || part.left >= innerWidth || part.top >= innerHeight
    : part.bottom + scrollY <= 0 ||
      (beginsTopLeft && part.right + scrollX <= 0) ||
      (isLocked && part.left >= innerWidth);
  return isOutside ? 'outside of the page' : undefined;
}

/** A form control may be styled away, with its label or a drawing in its place. */
function hasStandIn(control: Element): boolean {
  if (!control.matches('input, select, textarea') || !isDisplayed(control)) return false;
  const labels = [...((control as HTMLInputElement).labels ?? [])].filter((label) => !obstacleTo(label));
  const box = control.getBoundingClientRect();
  const liesUnder = (other: Element): boolean => {
    const { left, top, right, bottom } = other.getBoundingClientRect();
    return left < box.right && right > box.left && top < box.bottom && bottom > box.top && !obstacleTo(other);
  };
  const needsNoText = control.matches('select, [type=checkbox], [type=radio], [type=file], [type=range], [type=color]');
  if (needsNoText && labels.some((label) => label.contains(control))) return true;
  // What fades or folds with the box around it is gone, though its label may stay.
  const around = chainOf(control).slice(1).find(takesRoom);
  if (!around || obstacleTo(around) || panesAround(control).panes.some((pane) => !takesRoom(pane))) return false;
  if (!needsNoText) return labels.some(liesUnder);
  return labels.length > 0 || [...(control.parentNode?.children ?? [])].some(liesUnder);
}

/** For a walk from the top down, where the parent is known to be seen. A shut element clips all in it to nothing. */
export function concealment(
  element: Element,
  style: CSSStyleDeclaration,
): 'hidden' | 'transparent' | 'shut' | undefined {
  if (style.display === 'contents') return undefined;
  if (style.display === 'none' || element.localName === 'noscript' || !isRendered(element)) return 'hidden';
  if (ownOpacity(style) < FAINTEST) return 'transparent';
  if (isClippedToNothing(style)) return 'hidden';
  const isPlaced = /absolute|fixed/.test(style.position);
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
