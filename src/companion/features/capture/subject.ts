import type { Point } from '../../../protocol/live-view';
import { common, type Box } from '../../../syntax/boxes';
import { ignore } from '../../../system/errors';
import { callIn, holdersOf, type Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import type { Viewer } from './viewer.page';

/** In the pixels of the tab's viewport. */
export interface Placement {
  box: Box;
  /** The part of `box` that is on the screen. */
  shown: Box;
  /** Whether one picture of the document would miss a part of it. */
  cut: boolean;
}

const moved = (box: Box, by: Point): Box => ({ ...box, x: box.x + by.x, y: box.y + by.y });

/** What a screenshot is of: an element, with a viewer in its own document and in each one around that. */
export class Subject {
  /** Sentences on what the image is known to lack. */
  readonly gaps: string[] = [];

  private constructor(private readonly viewers: Held<Viewer>[]) {}

  /** With no element, it is the whole page. */
  static async of({ page }: Task, element?: Held): Promise<Subject> {
    const viewers = [await (element?.call('createViewer') ?? callIn(page.mainFrame(), 'createViewer'))];
    for await (const holder of holdersOf(viewers[0]!.frame)) viewers.push(await holder.call('createViewer'));
    return new Subject(viewers);
  }

  /** The viewer in the element's own document. */
  get own(): Held<Viewer> {
    return this.viewers[0]!;
  }

  /** Brings as much as fits onto the screen, beginning at the point `from` of the element. */
  async show(from: Point, push = false): Promise<Placement> {
    const size = await this.own.use('measure');
    let last = await this.own.use('show', { ...from, width: size.width - from.x, height: size.height - from.y }, push);
    let { box } = last;
    let shown = common(box, last.opening);
    for (const viewer of this.viewers.slice(1)) {
      shown = common(shown, last.viewport);
      const { content } = await viewer.use('measure');
      last = await viewer.use('show', moved(common(shown, moved(box, from)), content), push);
      const origin = moved(last.box, content);
      box = moved(box, origin);
      shown = common(moved(shown, origin), last.opening);
    }
    const onScreen = common(shown, last.viewport);
    // The browser draws neither frames nor fixed elements beyond the viewport.
    const drawn = last.fixed || this.viewers.length > 1 ? onScreen : shown;
    // Playwright takes the wrong part of a document that reaches to the left of its origin.
    return {
      box,
      shown: onScreen,
      cut: last.overflowsLeft || box.width - drawn.width >= 1 || box.height - drawn.height >= 1,
    };
  }

  async inEachDocument(step: 'clearTheWay' | 'scrollBack'): Promise<void> {
    for (const viewer of this.viewers) await viewer.use(step);
  }

  async restore(): Promise<void> {
    for (const viewer of this.viewers) {
      // The document may be gone.
      await viewer.use('restore').catch(ignore);
      viewer.release();
    }
  }
}
