import type { Point } from '../../../protocol/live-view';
import { common, type Box } from '../../../syntax/boxes';
import { chainOf, elementsIn } from '../../injected/dom';
import { isDisplayed, isRendered, isViewport, opacityOf, panesAround } from '../../injected/visibility';
import { Kept } from '../../injected/wire';
import { leftEdge } from './capture.page';

/** In the pixels of the frame's viewport. */
export interface View {
  box: Box;
  /** What the panes around the element let through. */
  opening: Box;
  viewport: Box;
  /** Whether it stays in place when the document scrolls. */
  fixed: boolean;
  /** Whether the document reaches to the left of its origin. */
  overflowsLeft: boolean;
}

export interface Viewer {
  /** `content` is where a frame's own document begins. */
  measure(): Box & { content: Point };
  show(part: Box, push: boolean): View;
  renderSkipped(): void;
  clearTheWay(): void;
  growMainPane(most: number): void;
  scrollingPanes(): string[];
  loadingImages(): number;
  /** Counts the signs of content that is there only while it is in view. */
  withdrawn(): number;
  scrollBack(): void;
  restore(): void;
}

/** Moves an element past the panes of its document, and puts all back. */
export function createViewer(element: Element = document.documentElement): Kept<Viewer> {
  const root = document.documentElement;
  const style = (node: Element): CSSStyleDeclaration => getComputedStyle(node);
  const scroller = document.scrollingElement ?? root;

  const positions = new Map<Element, ScrollToOptions>();
  const remember = (node: Element): unknown =>
    positions.has(node) || positions.set(node, { left: node.scrollLeft, top: node.scrollTop, behavior: 'instant' });
  [...chainOf(element), scroller].forEach(remember);

  // An animation changes no attribute, starts no transition, and needs no leave from a content security policy.
  const overrides: Animation[] = [];
  const override = (node: Element, values: Keyframe): Animation => {
    overrides.push(node.animate([values, values], { fill: 'forwards' }));
    return overrides.at(-1)!;
  };

  const { panes, fixed } = panesAround(element);

  const boxOf = (): Box => {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (element !== root) return { x, y, width, height };
    return { x: leftEdge() - scrollX, y: -scrollY, width: scroller.scrollWidth, height: scroller.scrollHeight };
  };
  const viewport = (): Box => ({ x: 0, y: 0, width: scroller.clientWidth, height: scroller.clientHeight });
  const ENDLESS = { x: -1e9, y: -1e9, width: 2e9, height: 2e9 };
  const openingOf = (pane: Element): Box => {
    const { x, y, width, height } = pane.getBoundingClientRect();
    if (!(pane instanceof HTMLElement)) return { x, y, width, height };
    const { overflow, overflowX, overflowY } = style(pane);
    const [across, down] = [width / pane.offsetWidth || 1, height / pane.offsetHeight || 1];
    return {
      ...ENDLESS,
      ...((overflowX !== 'visible' || overflow === 'visible') && {
        x: x + pane.clientLeft * across,
        width: pane.clientWidth * across,
      }),
      ...((overflowY !== 'visible' || overflow === 'visible') && {
        y: y + pane.clientTop * down,
        height: pane.clientHeight * down,
      }),
    };
  };
  const opening = (): Box => panes.map(openingOf).reduce(common, ENDLESS);
  /** How far `part` is from the start of `room`, on each axis on which it is not within it. */
  const distance = (part: Box, room: Box): { left: number; top: number } => {
    const box = boxOf();
    const along = (start: number, size: number, space: number): number =>
      start > -0.5 && start + size < space + 0.5 ? 0 : Math.round(start);
    return {
      left: along(box.x + part.x - room.x, part.width, room.width),
      top: along(box.y + part.y - room.y, part.height, room.height),
    };
  };
  const hiddenIn = (node: Element): Point => {
    const { overflowX, overflowY } = style(node);
    return {
      x: /auto|scroll/.test(overflowX) ? node.scrollWidth - node.clientWidth : 0,
      y: /auto|scroll/.test(overflowY) ? node.scrollHeight - node.clientHeight : 0,
    };
  };
  const scrolling = (): Element[] =>
    elementsIn(element).filter((node) => {
      const { x, y } = hiddenIn(node);
      const shown = node.clientWidth > 1 && node.clientHeight > 1;
      return Math.max(x, y) > 4 && shown && !isViewport(node) && style(node).visibility === 'visible';
    });

  // What was drawn, or restyled, only for as long as it was in view.
  const firstClasses = new Map<Element, string>();
  const added = new Set<Node>();
  let removed = 0;
  const observer = new MutationObserver((records) => {
    for (const { type, target, oldValue, addedNodes, removedNodes } of records) {
      const node = target as Element;
      if (type === 'attributes' && !firstClasses.has(node)) firstClasses.set(node, oldValue ?? '');
      for (const each of addedNodes) if (each instanceof Element) added.add(each);
      const tall = node.clientHeight > innerHeight && !isViewport(node);
      if (tall) removed += [...removedNodes].filter((each) => added.has(each)).length;
    }
  });
  observer.observe(element, { subtree: true, childList: true, attributeFilter: ['class'], attributeOldValue: true });

  // A virtual list may draw no more rows in a pane that has grown, and leave the rest of it blank.
  let grown: Element | undefined;
  const endsBlank = (pane: Element): boolean => {
    const draws = (node: Element): boolean =>
      node.matches('img, svg, canvas, video, iframe, input, textarea') ||
      (node.childElementCount === 0 && !/^rgba\(0, 0, 0, 0\) none/.test(style(node).background)) ||
      [...node.childNodes].some((each) => each instanceof Text && each.data.trim());
    const { top, height } = pane.getBoundingClientRect();
    const drawn = elementsIn(pane).filter(draws);
    return drawn.every((node) => node.getBoundingClientRect().bottom < top + height - innerHeight / 2);
  };

  let pushed: Animation | undefined;
  const scrollBack = (): void => positions.forEach((at, node) => node.scrollTo(at));
  return new Kept<Viewer>({
    measure() {
      const { paddingLeft, paddingTop } = style(element);
      const content = {
        x: element.clientLeft + parseFloat(paddingLeft),
        y: element.clientTop + parseFloat(paddingTop),
      };
      return { ...boxOf(), content };
    },
    show(part, push) {
      pushed?.cancel();
      for (const pane of panes) pane.scrollBy({ ...distance(part, openingOf(pane)), behavior: 'instant' });
      if (!fixed) scrollBy({ ...distance(part, viewport()), behavior: 'instant' });
      // Scrolling does not reach what lies before a pane's start, or in a pane that cannot scroll.
      const { left, top } = distance({ ...part, width: 1, height: 1 }, common(opening(), viewport()));
      if (push && (left || top)) pushed = override(element, { translate: `${-left}px ${-top}px`, composite: 'add' });
      return { box: boxOf(), opening: opening(), viewport: viewport(), fixed, overflowsLeft: leftEdge() < 0 };
    },
    renderSkipped() {
      for (const node of new Set([...chainOf(element), ...elementsIn(element)]))
        if (style(node).contentVisibility === 'auto')
          override(node, { contentVisibility: 'visible', contain: 'content' });
    },
    /** What stays in place while a pane scrolls would show in each piece of the picture, and hide a part of each. */
    clearTheWay() {
      const related = new Set([...chainOf(element), ...elementsIn(element)]);
      for (const pane of panes) override(pane, { borderRadius: '0', scrollSnapType: 'none' });
      for (const node of elementsIn(root)) {
        const { position, zIndex } = style(node);
        if (position === 'sticky') override(node, { top: 'auto', right: 'auto', bottom: 'auto', left: 'auto' });
        if (related.has(node) || Number(zIndex) < 0) continue;
        const besidePane = position === 'absolute' && panes[0] && !chainOf(node).includes(panes[0]);
        if (position === 'fixed' || besidePane) override(node, { opacity: 0 });
      }
    },
    growMainPane(most) {
      if (scroller.scrollHeight > innerHeight * 1.1) return;
      const area = (node: Element): number => {
        const { width, height } = common(openingOf(node), viewport());
        return Math.max(width, 0) * Math.max(height, 0);
      };
      const [pane] = scrolling()
        .filter((node) => hiddenIn(node).y > 4 && area(node) > (innerWidth * innerHeight) / 5)
        .sort((a, b) => area(b) - area(a));
      if (!pane) return;
      grown = pane;
      const extra = Math.min(hiddenIn(pane).y, most - pane.clientHeight);
      const heights = chainOf(pane).map((node) => {
        remember(node);
        return [node, (node === root ? innerHeight : parseFloat(style(node).height)) + extra] as const;
      });
      for (const [node, height] of heights) if (height) override(node, { minHeight: `${height}px` });
      // Bars that are fixed to the bottom of the viewport move to the bottom of the page.
      override(root, { translate: '0px' });
    },
    scrollingPanes: () =>
      scrolling().map((node) => {
        const name = node.id ? `#${node.id}` : [node.localName, ...node.classList].slice(0, 2).join('.');
        return `${name} (${node.clientWidth}x${node.clientHeight} of ${node.scrollWidth}x${node.scrollHeight})`;
      }),
    loadingImages: () =>
      elementsIn(element).filter((node) => {
        if (!(node instanceof HTMLImageElement) || node.complete || !isRendered(node)) return false;
        // One that a pane hides may never begin to load.
        const room = chainOf(node).slice(1, chainOf(node).indexOf(element) + 1);
        const clips = room.filter((each) => style(each).overflow !== 'visible' && !isViewport(each));
        const { width, height } = clips.map(openingOf).reduce(common, common(node.getBoundingClientRect(), boxOf()));
        return width >= 0 && height >= 0;
      }).length,
    withdrawn: () =>
      removed +
      Number(grown !== undefined && endsBlank(grown)) +
      [...firstClasses].filter(
        ([node, first]) =>
          (node.getAttribute('class') ?? '') === first &&
          node.getBoundingClientRect().top > innerHeight &&
          isRendered(node) &&
          (!isDisplayed(node) ||
            opacityOf(node) === 0 ||
            node.getAnimations().some((each) => each instanceof CSSTransition)),
      ).length,
    scrollBack,
    restore() {
      observer.disconnect();
      for (const each of overrides) each.cancel();
      scrollBack();
    },
  });
}
