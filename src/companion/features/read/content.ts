import type { Frame, JSHandle } from 'playwright-core';
import type { ContentElement, PageContent } from '../../../protocol/page-content';
import { Failure, ignore, messageOf } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import { collectContent, type Collected } from './content.page';
import * as code from './code.page';
import * as roles from './roles.page';
import * as sight from '../../injected/visibility';
import { hasWindowedEditor, isEditorInput } from '../fill/editors.page';
import { isPartlyDrawn } from '../tables/table.page';
import { isBetweenDocuments } from '../../playwright/errors';
import { MOST_SNAPSHOT_FRAMES } from '../../session/size-limits';
import type { Task } from '../../session/task';
import { findOne } from '../../targets/find';

const FRAME_CAP_MS = 3000;

const helpers = Object.entries({ ...code, ...roles, ...sight }).map(([name, work]) => `${name}: ${String(work)}`);
const isPartial = `(each) => (${isPartlyDrawn})(each) || (${hasWindowedEditor})(each, ${isEditorInput})`;

/** With no element, it takes the whole document. */
const collect = new Function(
  'element',
  `return (${collectContent})(element ?? document.documentElement, { ${helpers.join()}, isPartial: ${isPartial} })`,
) as (element: Element | void) => Collected;

function framesIn(node: ContentElement): ContentElement[] {
  if (node.kind === 'frame') return [node];
  return node.children.flatMap((child) => (typeof child === 'string' ? [] : framesIn(child)));
}

/** Reads one document, and puts the content of its frames in their places. */
async function withFrames(
  task: Task,
  collected: JSHandle<Collected>,
  allowance: { frames: number },
): Promise<PageContent | undefined> {
  const fill = async (node: ContentElement): Promise<void> => {
    const holder = await collected.evaluateHandle(({ frames }, at) => frames[at]!, node.frame!);
    const frame = await holder.contentFrame().finally(() => holder.dispose().catch(ignore));
    // One that has loaded nothing yet, as a lazy one, never answers.
    const enters = frame && frame.url() !== '' && allowance.frames-- > 0;
    const content = enters ? await readFrame(frame).catch(ignore) : undefined;
    node.children = [content?.root ?? { kind: 'gap', gap: 'frame', url: frame?.url(), children: [] }];
  };
  const readFrame = async (frame: Frame): Promise<PageContent | undefined> => {
    const inner = await within(FRAME_CAP_MS, frame.evaluateHandle(collect));
    return inner === TIMED_OUT ? undefined : withFrames(task, inner, allowance);
  };
  try {
    const json = await collected.evaluate(({ json }) => json);
    if (json === '') return undefined;
    const content = JSON.parse(json) as PageContent;
    await Promise.all(framesIn(content.root).map(fill));
    return content;
  } finally {
    void collected.dispose().catch(ignore);
  }
}

/** A `PageContent` as JSON text, so that the limit on a result's length holds for it. */
export async function pageContent(task: Task, { target }: { target?: string }): Promise<string> {
  for (;;) {
    task.signal.throwIfAborted();
    try {
      const locator = target === undefined ? undefined : (await findOne(task, target)).locator;
      const collecting =
        locator?.evaluateHandle(collect, undefined, task.limits()) ?? task.page.evaluateHandle(collect);
      const reading = collecting.then((collected) => withFrames(task, collected, { frames: MOST_SNAPSHOT_FRAMES }));
      const content = await task.limit(reading, 'The page could not be read');
      if (content) return JSON.stringify(content);
      throw new Failure('not-actionable', `${target} is hidden. \`browsecli get html\` prints what it holds.`);
    } catch (error) {
      if (messageOf(error).includes('Maximum call stack size'))
        throw new Failure('tool-error', 'The page is nested too deeply to read. `browsecli get text` prints its text.');
      if (!isBetweenDocuments(error)) throw error;
    }
  }
}
