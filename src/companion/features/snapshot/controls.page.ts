import type { ControlNode } from '../../../syntax/control-lines';
import type { Injected, Refs } from '../../playwright/refs.page';
import type { PressHandling } from '../../injected/page-script/press-handlers';
import { QUESTION } from '../../injected/page-script/script';
import { chooseControls, itemsIn } from './choose.page';
import { drawnPage } from './drawn-tree.page';
import { hoverTest } from './hover.page';
import { hintFor, nameFor, textIn } from './names.page';
import { stateOf } from './states.page';

/** How far the content of an element reaches, if that is beyond its box: `overflow=WIDTH,HEIGHT`. */
function overflowOf(element: Element): string | undefined {
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = element;
  if (element === document.scrollingElement || clientWidth + clientHeight === 0) return undefined;
  // Glyphs reach a little beyond a tight line.
  const slack = getComputedStyle(element).overflowY === 'visible' ? 4 : 1;
  return scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + slack
    ? `overflow=${scrollWidth},${scrollHeight}`
    : undefined;
}

const PARTS = { chooseControls, drawnPage, hintFor, hoverTest, itemsIn, nameFor, overflowOf, stateOf, textIn };

/** What Playwright expects of one frame's snapshot. It goes on into the frames that are named. */
interface FrameSnapshot {
  json: ControlNode[];
  iframeRefs: string[];
  iframeDepths: Record<string, number>;
}

interface Call {
  injected: Injected;
  refs: Refs;
  scope: Element;
  boxes?: boolean;
}

function listControls({ injected, refs, scope, boxes }: Call, parts: typeof PARTS, question: string): FrameSnapshot {
  /** Only the page's own world knows its handlers. A document that is older than the session has no script to ask. */
  function askHandlers(root: ParentNode & Node): PressHandling[] {
    let answer: PressHandling[] | undefined;
    const hear = (event: Event): void => void (answer = JSON.parse((event as CustomEvent<string>).detail));
    visualViewport?.addEventListener(`${question}-answer`, hear);
    root.dispatchEvent(new Event(`${question}-handlers`, { composed: true }));
    visualViewport?.removeEventListener(`${question}-answer`, hear);
    const inline = (each: Element, at: number): PressHandling[] =>
      each.matches('[onclick], [ondblclick], [onmousedown]') ? [{ at, serves: 'itself', selectors: [] }] : [];
    return answer ?? [...root.querySelectorAll('*')].flatMap(inline);
  }
  const accessibleName = (element: Element, evenHidden: boolean): string =>
    injected.utils
      .getElementAccessibleNameText(element, evenHidden)
      .replace(/[\u200b\u00ad]/g, '')
      .trim()
      .replace(/\s+/g, ' ');

  const page = parts.drawnPage(injected, askHandlers);
  const json = parts
    .chooseControls(injected, page, scope, parts.itemsIn, parts.hoverTest())
    .map((chosen): ControlNode => {
      const { element, role: ownRole, declared } = chosen.drawn;
      if (chosen.kind === 'frame') return { role: 'iframe', ref: refs.of(element, 'iframe', '') };
      const accessible = accessibleName(element, Boolean(chosen.onHover));
      const ref = refs.of(element, ownRole ?? 'generic', accessible);
      let role = ownRole && !/^(none|presentation)$/.test(ownRole) ? ownRole : 'generic';
      if (chosen.input) role = chosen.input.type === 'file' ? 'button' : chosen.input.type;
      else if (element.localName === 'summary' && role === 'generic') role = 'button';
      else if (declared && (element as HTMLElement).isContentEditable && !/box$/.test(role)) role = 'textbox';
      const given = chosen.input?.getAttribute('aria-label') ?? accessible;
      const name = parts.nameFor(chosen, given, parts.textIn, parts.hintFor);
      const { marks, value } = parts.stateOf(chosen, parts.textIn);
      const node = { role, name, ref, marks, value: value === name ? undefined : value };
      if (!boxes) return node;
      const { x, y, width, height } = element.getBoundingClientRect();
      return {
        ...node,
        place: [`box=${[x, y, width, height].map(Math.round).join()}`, parts.overflowOf(element) ?? []].flat(),
      };
    });
  const iframeRefs = json.filter(({ role }) => role === 'iframe').map(({ ref }) => ref);
  return { json, iframeRefs, iframeDepths: Object.fromEntries(iframeRefs.map((ref) => [ref, 0])) };
}

/** Takes Playwright's tree, and adds to each box how far the content overflows it. */
function treeWithOverflow({ refs }: Call, overflow: typeof overflowOf, tree: () => { json: unknown[] }): unknown {
  type TreeNode = { ref?: string; box?: { height: number | string }; children?: unknown[] };
  const mark = (node: unknown): void => {
    const { ref, box, children } = node as TreeNode;
    const element = ref && refs.find(ref);
    const found = element && overflow(element);
    // Playwright prints the height last, and has no place for a mark that it does not know.
    if (found && box) box.height = `${box.height}] [${found}`;
    children?.forEach(mark);
  };
  const snapshot = tree();
  snapshot.json.forEach(mark);
  return snapshot;
}

/** The source of a function that gives a frame's controls in the place of its tree. */
export function controlsSource(): string {
  const parts = Object.entries(PARTS).map(([name, part]) => `${name}: ${part}`);
  return `(call) => (${listControls})(call, { ${parts.join()} }, ${JSON.stringify(QUESTION)})`;
}

export function overflowSource(): string {
  return `(call, tree) => (${treeWithOverflow})(call, ${overflowOf}, tree)`;
}
