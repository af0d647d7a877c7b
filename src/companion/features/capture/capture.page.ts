import { common, type Box, type Point } from '../../../syntax/boxes';
import { queryAll } from '../../injected/dom';
import { panesAround, seenPart } from '../../injected/visibility';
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

/** A page that is written from the right overflows to the left, where its coordinates are negative. */
export function leftEdge(): number {
  const { direction, writingMode } = getComputedStyle(document.body ?? document.documentElement);
  const { scrollWidth, clientWidth } = document.scrollingElement ?? document.documentElement;
  const fromRight = writingMode === 'horizontal-tb' ? direction === 'rtl' : writingMode.endsWith('-rl');
  return fromRight ? Math.min(clientWidth - scrollWidth, 0) : 0;
}

/** Where an image of the viewport, or of the whole page, lies in the viewport. */
export function imageArea(fullPage: boolean): Box {
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (!fullPage) return { x: 0, y: 0, width: innerWidth, height: innerHeight };
  return {
    x: leftEdge() - scrollX,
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

/** The whole pixels of the document that an image of the element, or of the page, shows. */
export function areaInDocument(element?: Element): Box {
  const { x, y, width, height } = element?.getBoundingClientRect() ?? imageArea(true);
  const [left, top] = [Math.floor(x + scrollX + 0.001), Math.floor(y + scrollY + 0.001)];
  const [right, bottom] = [Math.ceil(x + scrollX + width - 0.001), Math.ceil(y + scrollY + height - 0.001)];
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function viewInDocument(): Box {
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
  return { x: Math.round(scrollX), y: Math.round(scrollY), width: clientWidth, height: clientHeight };
}

/** Where the viewport is in an image of the whole page, if the document reaches to the left of its origin. */
export function viewFromLeftEdge(): Box | undefined {
  const view = viewInDocument();
  return leftEdge() < 0 ? { ...view, x: view.x - leftEdge() } : undefined;
}

/** Gives the part of the document that is in view afterwards. */
export function scrollWindowTo({ x, y }: Point): Box {
  scrollTo({ left: x, top: y, behavior: 'instant' });
  return viewInDocument();
}

/** The frames that may hold another origin and reach out of the viewport, each with its part of `area`. */
export function farFrames(area: Box): { holder: Element; box: Box }[] {
  return queryAll('iframe').flatMap((holder) => {
    const inner = (holder as HTMLIFrameElement).contentDocument;
    const seen = seenPart(holder);
    if ((inner && !inner.querySelector('iframe')) || typeof seen === 'string' || panesAround(holder).fixed) return [];
    const [x, y] = [Math.round(seen.left + scrollX), Math.round(seen.top + scrollY)];
    const [right, bottom] = [Math.round(seen.right + scrollX), Math.round(seen.bottom + scrollY)];
    const box = common({ x, y, width: right - x, height: bottom - y }, area);
    const shown = common(box, viewInDocument());
    const isFar = shown.width < box.width || shown.height < box.height;
    return isFar && box.width > 1 && box.height > 1 ? [{ holder, box }] : [];
  });
}

/** A frame that is covered or throttled never paints, so the wait has an end. */
export function hasPainted(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
    AbortSignal.timeout(500).addEventListener('abort', () => resolve());
  });
}

/** Playwright stops only CSS and Web Animations. At a late, fixed time, SVG's have ended or are always at one place. */
export function stopSvgAnimations(): Kept<{ undo(): void }> {
  const LATE_SECONDS = 600;
  const animated = queryAll('animate, animateTransform, animateMotion, set').map((each) => each.closest('svg'));
  const running = [...new Set(animated)].flatMap((svg) =>
    svg && !svg.animationsPaused() ? [{ svg, time: svg.getCurrentTime() }] : [],
  );
  for (const { svg } of running) {
    svg.pauseAnimations();
    svg.setCurrentTime(LATE_SECONDS);
  }
  return new Kept({
    undo() {
      for (const { svg, time } of running) {
        svg.setCurrentTime(time);
        svg.unpauseAnimations();
      }
    },
  });
}
