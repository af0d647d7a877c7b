// The script that Playwright keeps in its own world of each document. It gives our page code Playwright's selectors,
// roles and names, so that the two cannot disagree.
import { indexLabels } from './labels.page';

export interface Engine {
  querySelectorAll(parsed: object, root: Node): Element[];
  checkDeprecatedSelectorUsage(parsed: object, matches: Element[]): void;
  parseSelector(selector: string): object;
  generateSelectorSimple(element: Element, options?: { noText: boolean }): string;
  ariaSnapshotJSON(element: Element, options: object): FrameSnapshot;
  utils: {
    getAriaRole(element: Element): string | null;
    getElementAccessibleNameText(element: Element, includeHidden: boolean): string;
  };
  _frameSeq: number;
  _engines: Map<string, { queryAll(root: Node, body: string): Element[] }>;
}

/** What Playwright expects of one frame's snapshot. It goes on into the frames that are named. */
export interface FrameSnapshot {
  json: object[];
  iframeRefs: string[];
  iframeDepths: Record<string, number>;
}

/** It is there from the first call that was made `withEngine`. */
export let engine: Engine;

export function setEngine(given: Engine): void {
  if (!engine) indexLabels();
  engine = given;
}

export function engineMatches(parsed: object): Element[] {
  const matches = engine.querySelectorAll(parsed, document);
  engine.checkDeprecatedSelectorUsage(parsed, matches);
  return matches;
}

export function matchesOfSelector(selector: string): Element[] {
  return engine.querySelectorAll(engine.parseSelector(selector), document);
}

/** A selector for the element that outlasts the document. */
export function lastingSelector(element: Element): string {
  return engine.generateSelectorSimple(element);
}
