import type { ControlNode } from '../../../syntax/control-lines';
import { chainOf, tagOf } from '../../injected/dom';
import { engine, engineMatches, type FrameSnapshot } from '../../playwright/engine.page';
import { refsOf, type Refs } from '../../playwright/refs.page';
import { signsOfUndrawn } from '../get/get.page';
import { chooseControls, type Chosen } from './choose.page';
import { coveredAmong } from './covered.page';
import { drawnPage, type Drawn } from './drawn-tree.page';
import { nameFor, shortened, textIn } from './names.page';
import { overlayOfPage, type Overlay } from './overlay.page';
import { rowTexts } from './rows.page';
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

const LONGEST_OVERLAY_TEXT = 300;

function accessibleName(element: Element, evenHidden = false): string {
  return engine.utils
    .getElementAccessibleNameText(element, evenHidden)
    .replace(/[\u200b\u00ad]/g, '')
    .trim()
    .replace(/\s+/g, ' ');
}

function nodeOf(chosen: Chosen, refs: Refs, boxes?: boolean): ControlNode {
  const { element, role: ownRole, declared } = chosen.drawn;
  if (chosen.kind === 'frame') return { role: 'iframe', ref: refs.of(element, 'iframe', '') };
  const accessible = accessibleName(element, chosen.onHover);
  const ref = refs.of(element, ownRole ?? 'generic', accessible);
  let role = ownRole && !/^(none|presentation)$/.test(ownRole) ? ownRole : 'generic';
  if (chosen.input) role = chosen.input.type === 'file' ? 'button' : chosen.input.type;
  else if (element.localName === 'summary' && role === 'generic') role = 'button';
  else if (declared && (element as HTMLElement).isContentEditable && !/box$/.test(role)) role = 'textbox';
  const { name, guessed } = nameFor(chosen, chosen.input?.getAttribute('aria-label') ?? accessible);
  const { marks, value } = stateOf(chosen);
  const node = { role, name, guessed, ref, marks, value: value === name ? undefined : value };
  if (!boxes) return node;
  const { x, y, width, height } = element.getBoundingClientRect();
  return { ...node, place: [`box=${[x, y, width, height].map(Math.round).join()}`, overflowOf(element) ?? []].flat() };
}

/** An overlay that is no dialog may have no control at all, so it gets a line with its text. */
function overlayNodes(drawn: Drawn, parts: Element[], refs: Refs): ControlNode[] {
  const { element, role, characters, children } = drawn;
  if (!parts.includes(element)) return children.flatMap((child) => overlayNodes(child, parts, refs));
  if (characters === 0) return [];
  const ref = refs.of(element, role ?? 'generic', accessibleName(element));
  const name = shortened(textIn(drawn, LONGEST_OVERLAY_TEXT), LONGEST_OVERLAY_TEXT);
  return [{ role: role ?? 'generic', name, ref, marks: ['overlay'] }];
}

function listControls(scope: Element, refs: Refs, overlay?: Overlay, boxes?: boolean): FrameSnapshot {
  const page = drawnPage();
  const controls = chooseControls(page, scope);
  const nodes = controls.map((chosen) => nodeOf(chosen, refs, boxes));
  const alike = new Map<string, Drawn[]>();
  nodes.forEach(({ role, name }, at) => {
    const [key, { drawn }] = [`${role} ${name}`, controls[at]!];
    if (role !== 'iframe' && !alike.get(key)?.push(drawn)) alike.set(key, [drawn]);
  });
  const [rows, covered] = [rowTexts([...alike.values()]), coveredAmong(controls)];
  const first = overlay && !overlay.isDialog && page.top ? overlayNodes(page.top, overlay.parts, refs) : [];
  const lined = new Set(first.map(({ ref }) => ref));
  const rest: ControlNode[] = [];
  nodes.forEach((node, at) => {
    const chosen = controls[at]!;
    node.row = rows.get(chosen.drawn);
    if (covered.has(chosen)) (node.marks ??= []).push('covered');
    if (!lined.has(node.ref)) (isOn(overlay, chosen.drawn.element) ? first : rest).push(node);
  });
  const json = [...first, ...rest];
  const iframeRefs = json.filter(({ role }) => role === 'iframe').map(({ ref }) => ref);
  return { json, iframeRefs, iframeDepths: Object.fromEntries(iframeRefs.map((ref) => [ref, 0])) };
}

function isOn(overlay: Overlay | undefined, element: Element | undefined): boolean {
  return overlay !== undefined && chainOf(element).some((each) => overlay.parts.includes(each));
}

/** Pages put an overlay at the end of their markup, where a long tree is cut. */
function withOverlayFirst(tree: object[], overlay: Overlay, refs: Refs): object[] {
  const first: object[] = [];
  const others = (nodes: object[]): object[] =>
    nodes.filter((each) => {
      const node = each as { ref?: string; children?: object[] };
      if (node.ref && isOn(overlay, refs.find(node.ref))) return !first.push(node);
      if (node.children) node.children = others(node.children);
      return true;
    });
  const rest = others(tree);
  return [...first, ...rest];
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

export function undrawnInDocument(): ReturnType<typeof signsOfUndrawn> {
  return signsOfUndrawn(document.body ?? document.documentElement);
}

/** This frame's part of a snapshot of what `parsed` matches. `options` are Playwright's. */
export function frameSnapshot(
  parsed: object,
  kind: 'tree' | 'controls',
  lastRef: number,
  options: { boxes?: boolean },
): (FrameSnapshot & { lastRef: number; overlay?: string }) | undefined {
  const [scope] = engineMatches(parsed);
  if (!scope) return undefined;
  const refs = refsOf(lastRef);
  const overlay = window === top && scope.matches('html, body') ? overlayOfPage() : undefined;
  const snapshot =
    kind === 'controls' ? listControls(scope, refs, overlay, options.boxes) : engine.ariaSnapshotJSON(scope, options);
  if (kind === 'tree' && options.boxes) for (const node of snapshot.json) markOverflow(node, refs);
  if (kind === 'tree' && overlay) snapshot.json = withOverlayFirst(snapshot.json, overlay, refs);
  return {
    ...snapshot,
    lastRef: refs.last,
    overlay: overlay?.isDialog === false ? tagOf(overlay.parts[0]!) : undefined,
  };
}
