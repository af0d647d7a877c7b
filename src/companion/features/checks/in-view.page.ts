import { elementsAt, shapeOf, tagOf } from '../../injected/dom';
import { opacityOf, paintChainOf, seenPart } from '../../injected/visibility';

type Point = [x: number, y: number];

/** Why an element cannot be seen, or else some points of the viewport at which it can. */
export interface Sight {
  obstacle?: string;
  points?: Point[];
}

/** For a frame's element, `inner` has the points in that frame at which the target can be seen. */
export function sightOf(element: Element, inner?: Point[]): Sight {
  const THINNEST_COVER = 0.3;
  const style = (each: Element, pseudo?: string): CSSStyleDeclaration => getComputedStyle(each, pseudo);
  const part = seenPart(element);
  if (typeof part === 'string') return { obstacle: part };
  const [chain, shape] = [paintChainOf(element), shapeOf(element)];
  const box = shape.getBoundingClientRect();
  const [left, top] = [Math.max(part.left, 0), Math.max(part.top, 0)];
  const [right, bottom] = [Math.min(part.right, innerWidth), Math.min(part.bottom, innerHeight)];
  const spread = (rect: DOMRect): Point[] => {
    const [x, y] = [Math.max(left, rect.left), Math.max(top, rect.top)];
    const [width, height] = [Math.min(right, rect.right) - x, Math.min(bottom, rect.bottom) - y];
    const shares = [0.5, 0.1, 0.3, 0.7, 0.9];
    return shares.flatMap((across) => shares.map((down): Point => [x + width * across, y + height * down]));
  };
  const fromFrame = ([x, y]: Point): Point => {
    const { clientLeft, clientTop, offsetWidth, offsetHeight } = element as HTMLElement;
    return [
      box.left + ((x + clientLeft + parseFloat(style(element).paddingLeft)) * box.width) / offsetWidth,
      box.top + ((y + clientTop + parseFloat(style(element).paddingTop)) * box.height) / offsetHeight,
    ];
  };
  const points = (inner?.map(fromFrame) ?? [...shape.getClientRects()].slice(0, 8).flatMap(spread)).filter(
    ([x, y]) => x > left && x < right && y > top && y < bottom,
  );
  if (points.length === 0) return { obstacle: 'outside of the viewport' };

  // A hit test overlooks what lets the pointer through, which the eye does not. No script runs while this sheet is in.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('* { pointer-events: auto !important }');
  const roots = new Set([document, ...chain.map((each) => each.getRootNode() as ShadowRoot)]);
  for (const root of roots) root.adoptedStyleSheets.push(sheet);
  const stacks = points.map((point) => elementsAt(...point, element.getRootNode() as Document));
  const wholeStacks = points.map((point) => elementsAt(...point));
  for (const root of roots) root.adoptedStyleSheets.pop();

  const alpha = ({ backgroundColor }: CSSStyleDeclaration): number =>
    Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1);
  const paints = (each: Element): boolean => {
    const own = style(each);
    const overlays = [style(each, '::before'), style(each, '::after')].filter(
      (pseudo) => pseudo.content !== 'none' && /absolute|fixed/.test(pseudo.position),
    );
    // A picture that lets the pointer through is as a rule a watermark or an effect, and mostly clear.
    const picture =
      own.pointerEvents !== 'none' &&
      (each.matches('img, video, canvas, iframe, embed, object, svg *') || own.backgroundImage !== 'none');
    const density = picture || own.backdropFilter !== 'none' ? 1 : Math.max(...[own, ...overlays].map(alpha));
    return density * opacityOf(each) >= THINNEST_COVER;
  };
  const isOwn = (each: Element): boolean => paintChainOf(each).includes(element);
  const inert = chain.some((each) => each.hasAttribute('inert'));
  const obstacles = wholeStacks.map((stack, at): string | undefined => {
    const depth = stack.findIndex(isOwn);
    const found = depth >= 0 || stacks[at]!.some(isOwn) || shape !== element;
    const above = depth >= 0 ? stack.slice(0, depth) : stack.filter((each) => !chain.includes(each));
    const modal = found ? undefined : stack.find((each) => each.matches(':modal') && !chain.includes(each));
    const cover = modal ?? (depth >= 0 || inert ? above.find(paints) : undefined);
    if (cover) return `covered by ${tagOf(cover)}`;
    return found || inert ? undefined : 'clipped';
  });
  const clear = points.filter((_, at) => !obstacles[at]);
  return clear.length > 0 ? { points: clear } : { obstacle: obstacles.find((each) => each !== 'clipped') ?? 'clipped' };
}
