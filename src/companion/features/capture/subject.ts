import type { ElementHandle, JSHandle } from 'playwright-core';
import { ignore } from '../../../system/errors';
import { createViewer, type Box, type Point, type Viewer } from './viewer.page';

/** In the pixels of the tab's viewport. */
export interface Placement {
  box: Box;
  /** The part of `box` that is on the screen. */
  shown: Box;
  /** Whether one picture of the document would miss a part of it. */
  cut: boolean;
}

function common(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

const moved = (box: Box, by: Point): Box => ({ ...box, x: box.x + by.x, y: box.y + by.y });

/** What a screenshot is of: an element, with a viewer in its own document and in each one around that. */
export class Subject {
  private constructor(private readonly viewers: JSHandle<Viewer>[]) {}

  static async of(element: ElementHandle): Promise<Subject> {
    const viewers: JSHandle<Viewer>[] = [];
    for (let node: ElementHandle | undefined = element; node;) {
      viewers.push(await (node as ElementHandle<Element>).evaluateHandle(createViewer));
      const frame = await node.ownerFrame();
      node.dispose().catch(ignore);
      node = frame?.parentFrame() ? await frame.frameElement() : undefined;
    }
    return new Subject(viewers);
  }

  /** The viewer in the element's own document. */
  get own(): JSHandle<Viewer> {
    return this.viewers[0]!;
  }

  /** Brings as much as fits onto the screen, beginning at the point `from` of the element. */
  async show(from: Point, push = false): Promise<Placement> {
    const view = (viewer: JSHandle<Viewer>, part: Box): Promise<ReturnType<Viewer['show']>> =>
      viewer.evaluate((each, [part, push]) => each.show(part, push), [part, push] as const);
    const size = await this.own.evaluate((each) => each.measure());
    let last = await view(this.own, { ...from, width: size.width - from.x, height: size.height - from.y });
    let { box } = last;
    let shown = common(box, last.opening);
    for (const viewer of this.viewers.slice(1)) {
      shown = common(shown, last.viewport);
      const { content } = await viewer.evaluate((each) => each.measure());
      last = await view(viewer, moved(common(shown, moved(box, from)), content));
      const origin = moved(last.box, content);
      box = moved(box, origin);
      shown = common(moved(shown, origin), last.opening);
    }
    const onScreen = common(shown, last.viewport);
    // The browser draws neither frames nor fixed elements beyond the viewport.
    const drawn = last.fixed || this.viewers.length > 1 ? onScreen : shown;
    return { box, shown: onScreen, cut: box.width - drawn.width >= 1 || box.height - drawn.height >= 1 };
  }

  async inEachDocument(step: 'clearTheWay' | 'scrollBack'): Promise<void> {
    for (const viewer of this.viewers) await viewer.evaluate((each, step) => each[step](), step);
  }

  async restore(): Promise<void> {
    for (const viewer of this.viewers) {
      // The document may be gone.
      await viewer.evaluate((each) => each.restore()).catch(ignore);
      viewer.dispose().catch(ignore);
    }
  }
}
