import type { Frame } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import type { ContentElement, PageContent } from '../../../protocol/page-content';
import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore, messageOf } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import { callIn, type ResultOf } from '../../page-calls/page-code';
import { isBetweenDocuments } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { findOne } from '../../targets/find';

function framesIn(node: ContentElement): ContentElement[] {
  if (node.kind === 'frame') return [node];
  return node.children.flatMap((child) => (typeof child === 'string' ? [] : framesIn(child)));
}

/** Reads one document, and puts the content of its frames in their places. */
async function withFrames(
  collected: ResultOf<'collectContent'>,
  allowance: { frames: number },
): Promise<PageContent | undefined> {
  if (!collected) return undefined;
  const readFrame = async (frame: Frame): Promise<PageContent | undefined> => {
    const inner = await within(LIMITS.frameReadMs, callIn(frame, 'collectContent'));
    return inner === TIMED_OUT ? undefined : withFrames(inner, allowance);
  };
  const fill = async (node: ContentElement): Promise<void> => {
    const frame = await collected.frames[node.frame!]!.withHandle((holder) => holder.contentFrame());
    // One that has loaded nothing yet, as a lazy one, never answers.
    const enters = frame && frame.url() !== '' && allowance.frames-- > 0;
    const content = enters ? await readFrame(frame).catch(ignore) : undefined;
    const gap = frame && frame.url() !== '' ? 'frame' : 'lazy-frame';
    node.children = [content?.root ?? { kind: 'gap', gap, url: frame?.url(), children: [] }];
  };
  const content = JSON.parse(collected.json) as PageContent;
  await Promise.all(framesIn(content.root).map(fill));
  return content;
}

/** A `PageContent` as JSON text, so that the limit on a result's length holds for it. */
export async function pageContent(task: Task, { target }: { target?: string }): Promise<Verdict<string>> {
  for (;;) {
    task.signal.throwIfAborted();
    try {
      const element = target === undefined ? undefined : (await findOne(task, target)).element;
      const collecting = element?.call('collectContent') ?? callIn(task.page.mainFrame(), 'collectContent');
      const read = collecting.then((collected) => withFrames(collected, { frames: LIMITS.framesEntered }));
      const content = await task.limit(read, 'The page could not be read');
      if (content) return happened(JSON.stringify(content));
      throw new Failure('not-actionable', `${target} is hidden. \`browsecli get html\` prints what it holds.`);
    } catch (error) {
      if (messageOf(error).includes('Maximum call stack size'))
        throw new Failure('tool-error', 'The page is nested too deeply to read. `browsecli get text` prints its text.');
      if (!isBetweenDocuments(error)) throw error;
    }
  }
}
