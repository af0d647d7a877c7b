// This function is sent to the page as text, so it must stand alone.

type Point = [x: number, y: number];

/** Why an element cannot be seen, or else some points of the viewport at which it can. */
export interface Sight {
  obstacle?: string;
  points?: Point[];
}

export interface SightQuestion {
  /** Asks only for what no scrolling would mend: whether it is transparent or clipped. */
  lasting?: boolean;
  /** For a frame's element: the points in that frame at which the target can be seen. */
  inner?: Point[];
}

export function sightOf(element: Element, { lasting, inner }: SightQuestion): Sight {
  const FAINTEST = 0.05;
  const THINNEST_COVER = 0.3;
  const style = (each: Element, pseudo?: string): CSSStyleDeclaration => getComputedStyle(each, pseudo);
  const name = (each: Element): string =>
    `<${each.localName}${each.id ? ` id="${each.id}"` : each.classList[0] ? ` class="${each.classList[0]}"` : ''}>`;
  // What is in the top layer escapes its ancestors' opacity and clipping.
  const chainOf = (each?: Element | null): Element[] => {
    if (!each) return [];
    if (each.matches(':modal, :popover-open')) return [each];
    return [each, ...chainOf(each.assignedSlot ?? each.parentElement ?? (each.getRootNode() as ShadowRoot).host)];
  };
  const ownOpacity = (each: Element): number =>
    Number(style(each).opacity) * Number(/opacity\(([\d.]+)\)/.exec(style(each).filter)?.[1] ?? 1);
  const opacityOf = (each: Element): number => chainOf(each).reduce((product, one) => product * ownOpacity(one), 1);

  const chain = chainOf(element);
  const contents = document.createRange();
  contents.selectNodeContents(element);
  const shape = style(element).display === 'contents' ? contents : element;
  const box = shape.getBoundingClientRect();
  const rendered = shape === contents || element.checkVisibility({ visibilityProperty: true });
  if (!rendered || box.width === 0 || box.height === 0) return lasting ? {} : { obstacle: 'hidden' };
  // What is just fading in or unfolding deserves no remark.
  const ends = (each: Animation): boolean =>
    each.playState === 'running' && each.effect?.getComputedTiming().endTime !== Infinity;
  if (lasting && chain.some((each) => each.getAnimations().some(ends))) return {};
  if (opacityOf(element) < FAINTEST) {
    const faintest = chain.reduce((least, each) => (ownOpacity(each) < ownOpacity(least) ? each : least));
    return { obstacle: `transparent: ${name(faintest)} has opacity ${ownOpacity(faintest)}` };
  }

  let { left, top, right, bottom } = box;
  let { position } = style(element);
  const isEmpty = (): boolean => right - left <= 0 || bottom - top <= 0;
  for (const each of chain) {
    const own = style(each);
    const collapsed =
      /^(inset\((50|100)%\)|circle\(0(px|%)?[ )])/.test(own.clipPath) ||
      (/absolute|fixed/.test(own.position) && /^rect\((\d+px), (\d+px), \1, \2\)$/.test(own.clip));
    if (collapsed) return { obstacle: `clipped by ${name(each)}` };
    const holdsFixed =
      [own.transform, own.translate, own.scale, own.filter, own.perspective].some((value) => value !== 'none') ||
      /paint|layout|strict|content|transform/.test(own.contain + own.willChange);
    const escapes = position === 'fixed' || (position === 'absolute' && own.position === 'static');
    if (each === element || (escapes && !holdsFixed) || own.display === 'contents') continue;
    position = own.position;
    const root = document.documentElement;
    const isViewport = each === root || (each === document.body && style(root).overflow === 'visible');
    if (isViewport || own.display === 'inline') continue;
    const edge = each.getBoundingClientRect();
    const contained = /paint|strict|content/.test(own.contain);
    const reachable = (overflow: string): boolean => Boolean(lasting) && /auto|scroll/.test(overflow);
    if (reachable(own.overflowX)) ({ left, right } = edge);
    else if (contained || own.overflowX !== 'visible')
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
    if (reachable(own.overflowY)) ({ top, bottom } = edge);
    else if (contained || own.overflowY !== 'visible')
      [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
    if (isEmpty() || (edge.width <= 1 && edge.height <= 1 && own.overflow !== 'visible')) {
      return { obstacle: `clipped by ${name(each)}` };
    }
  }
  if (lasting) return {};

  [left, top] = [Math.max(left, 0), Math.max(top, 0)];
  [right, bottom] = [Math.min(right, innerWidth), Math.min(bottom, innerHeight)];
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

  const stackAt = (root: Document | ShadowRoot, point: Point): Element[] =>
    root
      .elementsFromPoint(...point)
      .filter((each) => each.getRootNode() === root)
      .flatMap((each) => (each.shadowRoot ? [...stackAt(each.shadowRoot, point), each] : [each]));
  // A hit test overlooks what lets the pointer through, which the eye does not. No script runs while this sheet is in.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('* { pointer-events: auto !important }');
  const roots = new Set([document, ...chain.map((each) => each.getRootNode() as ShadowRoot)]);
  for (const root of roots) root.adoptedStyleSheets.push(sheet);
  const stacks = points.map((point) => stackAt(element.getRootNode() as Document, point));
  const wholeStacks = points.map((point) => stackAt(document, point));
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
  const isOwn = (each: Element): boolean => chainOf(each).includes(element);
  const inert = chain.some((each) => each.hasAttribute('inert'));
  const obstacles = wholeStacks.map((stack, at): string | undefined => {
    const depth = stack.findIndex(isOwn);
    const found = depth >= 0 || stacks[at]!.some(isOwn) || shape === contents;
    const above = depth >= 0 ? stack.slice(0, depth) : stack.filter((each) => !chain.includes(each));
    const modal = found ? undefined : stack.find((each) => each.matches(':modal') && !chain.includes(each));
    const cover = modal ?? (depth >= 0 || inert ? above.find(paints) : undefined);
    if (cover) return `covered by ${name(cover)}`;
    return found || inert ? undefined : 'clipped';
  });
  const clear = points.filter((_, at) => !obstacles[at]);
  return clear.length > 0 ? { points: clear } : { obstacle: obstacles.find((each) => each !== 'clipped') ?? 'clipped' };
}
