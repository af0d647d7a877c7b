import type { ControlNode } from '../../../syntax/control-lines';
import { engine, engineMatches, type FrameSnapshot } from '../../playwright/engine.page';
import { refsOf, type Refs } from '../../playwright/refs.page';
import { chooseControls } from './choose.page';
import { drawnPage } from './drawn-tree.page';
import { nameFor } from './names.page';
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

function listControls(scope: Element, refs: Refs, boxes?: boolean): FrameSnapshot {
  const accessibleName = (element: Element, evenHidden: boolean): string =>
    engine.utils
      .getElementAccessibleNameText(element, evenHidden)
      .replace(/[\u200b\u00ad]/g, '')
      .trim()
      .replace(/\s+/g, ' ');

  const page = drawnPage();
  const json = chooseControls(page, scope).map((chosen): ControlNode => {
    const { element, role: ownRole, declared } = chosen.drawn;
    if (chosen.kind === 'frame') return { role: 'iframe', ref: refs.of(element, 'iframe', '') };
    const accessible = accessibleName(element, Boolean(chosen.onHover));
    const ref = refs.of(element, ownRole ?? 'generic', accessible);
    let role = ownRole && !/^(none|presentation)$/.test(ownRole) ? ownRole : 'generic';
    if (chosen.input) role = chosen.input.type === 'file' ? 'button' : chosen.input.type;
    else if (element.localName === 'summary' && role === 'generic') role = 'button';
    else if (declared && (element as HTMLElement).isContentEditable && !/box$/.test(role)) role = 'textbox';
    const given = chosen.input?.getAttribute('aria-label') ?? accessible;
    const name = nameFor(chosen, given);
    const { marks, value } = stateOf(chosen);
    const node = { role, name, ref, marks, value: value === name ? undefined : value };
    if (!boxes) return node;
    const { x, y, width, height } = element.getBoundingClientRect();
    return {
      ...node,
      place: [`box=${[x, y, width, height].map(Math.round).join()}`, overflowOf(element) ?? []].flat(),
    };
  });
  const iframeRefs = json.filter(({ role }) => role === 'iframe').map(({ ref }) => ref);
  return { json, iframeRefs, iframeDepths: Object.fromEntries(iframeRefs.map((ref) => [ref, 0])) };
}

/** Adds to a box of Playwright's tree how far the content overflows it. */
function markOverflow(node: object, refs: Refs): void {
  const { ref, box, children } = node as { ref?: string; box?: { height: number | string }; children?: object[] };
  const element = ref && refs.find(ref);
  const found = element && overflowOf(element);
  // Playwright prints the height last, and has no place for a mark that it does not know.
  if (found && box) box.height = `${box.height}] [${found}`;
  children?.forEach((child) => markOverflow(child, refs));
}

/** This frame's part of a snapshot of what `parsed` matches. `options` are Playwright's. */
export function frameSnapshot(
  parsed: object,
  kind: 'tree' | 'controls',
  lastRef: number,
  options: { boxes?: boolean },
): (FrameSnapshot & { lastRef: number }) | undefined {
  const [scope] = engineMatches(parsed);
  if (!scope) return undefined;
  const refs = refsOf(lastRef);
  const snapshot =
    kind === 'controls' ? listControls(scope, refs, options.boxes) : engine.ariaSnapshotJSON(scope, options);
  if (kind === 'tree' && options.boxes) for (const node of snapshot.json) markOverflow(node, refs);
  return { ...snapshot, lastRef: window === top ? refs.last : 0 };
}
