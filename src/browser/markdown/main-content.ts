import type { Content, ContentElement, Landmark } from '../../protocol/page-content';
import { isHeading, oneLine, outermost, without } from './tree';

const AROUND_THE_CONTENT: (Landmark | undefined)[] = ['navigation', 'header', 'footer', 'sidebar'];

const isAround = (node: ContentElement): boolean => AROUND_THE_CONTENT.includes(node.landmark);
const isTitle = (node: ContentElement): boolean => isHeading(node) && node.level === 1;
/** These lie over the page, wherever they stand in its markup. */
const isOnTop = (node: ContentElement): boolean => node.landmark === 'dialog' || node.landmark === 'alert';

/** How much there is to read. Links do not count, since a menu is made of them. */
function proseIn(node: Content): number {
  if (typeof node === 'string') return node.trim().length;
  return node.kind === 'link' ? 0 : node.children.reduce((sum, child) => sum + proseIn(child), 0);
}

/** The parts that the page declares as its content, if they hold enough of its text to be believed. */
function declaredParts(root: ContentElement): ContentElement[] | undefined {
  const find = (test: (node: ContentElement) => unknown): ContentElement[] =>
    // What a frame declares holds for that frame alone.
    outermost(root, (node) => test(node) || node.kind === 'frame' || isAround(node) || isOnTop(node)).filter(test);
  const all = proseIn(without(root, new Set(outermost(root, (node) => isAround(node) || isOnTop(node)))));
  const holds = (parts: ContentElement[], share: number): boolean =>
    parts.some(oneLine) && parts.reduce((sum, part) => sum + proseIn(part), 0) >= all * share;
  const mains = find((node) => node.landmark === 'main');
  // A page whose title stands in no landmark has content outside of them.
  const [first] = find((node) => isTitle(node) || node.landmark === 'main');
  const isTitledOutside = first && isTitle(first) && !mains.some((main) => outermost(main, isTitle).length > 0);
  if (holds(mains, 0.5)) return isTitledOutside ? undefined : mains;
  const articles = find((node) => node.landmark === 'article');
  if (articles.length === 1 && holds(articles, 0.7)) return articles;
  const named = find((node) => node.looksMain && holds([node], 0.9));
  return named.length === 1 ? named : undefined;
}

/** What `read` prints with no target, and the names of the parts that it leaves out. */
export function mainContent(root: ContentElement): { content: ContentElement; leftOut: string[] } {
  const parts = declaredParts(root);
  const titles = outermost(root, isTitle);
  const around = outermost(root, (node) => isAround(node) || isOnTop(node) || node.kind === 'frame').filter(isAround);
  const inner = parts ?? [without(root, new Set(around))];
  // The title of a page often stands in its header.
  const title = inner.some((part) => outermost(part, isTitle).length > 0) ? undefined : titles[0];
  const isKept = (node: ContentElement): boolean => node === title || isOnTop(node) || Boolean(parts?.includes(node));
  const extras = parts ? outermost(root, isKept) : around.flatMap((node) => outermost(node, isKept));
  const content: ContentElement = { kind: 'block', children: parts ? extras : [...extras, ...inner] };
  if (oneLine(content) === '' || !inner.some(oneLine)) return { content: root, leftOut: [] };

  const rest = without(parts ? root : { kind: 'block', children: around }, new Set(extras));
  const landmarks = outermost(rest, isAround);
  const names: string[] = landmarks.filter(oneLine).map((node) => node.landmark!);
  const other = oneLine(without(rest, new Set(landmarks))).length;
  const hasGap = outermost(rest, (node) => node.gap === 'frame' || node.gap === 'lazy-frame').length > 0;
  const others = [...(other > 0 ? [`${other} characters of other text`] : []), ...(hasGap ? ['a frame'] : [])];
  return { content, leftOut: [...new Set(names), ...others] };
}

/** From the target heading to the next of its level or above, within the part of the page that it is in. */
export function sectionOf(root: ContentElement): ContentElement {
  const isTarget = (node: ContentElement): boolean => Boolean(node.isTarget);
  const path = new Set<Content>();
  const trace = (node: Content): boolean =>
    typeof node !== 'string' && (isTarget(node) || node.children.some(trace)) && Boolean(path.add(node));
  trace(root);
  const [heading, ...ancestors] = [...path] as ContentElement[];
  if (!heading) return { kind: 'block', children: [] };
  const bound = ancestors.find((node) => node.landmark && node.landmark !== 'header') ?? root;
  let hasEnded = false;
  const cut = (node: Content): Content[] => {
    if (hasEnded) return [];
    if (typeof node === 'string' || node === heading) return [node];
    if (path.has(node)) {
      const children = node.children.slice(node.children.findIndex((child) => path.has(child))).flatMap(cut);
      // The item or cell around the heading is no part of its section.
      return [{ kind: 'block', children }];
    }
    hasEnded = node.landmark === 'footer' || (isHeading(node) && node.level! <= heading.level!);
    if (hasEnded) return [];
    // The headings of a box at the side, or of a frame, have an order of their own.
    if (isAround(node) || isOnTop(node) || node.kind === 'frame') return [node];
    return [{ ...node, children: node.children.flatMap(cut) }];
  };
  return { kind: 'block', children: cut(bound) };
}
