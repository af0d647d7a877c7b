import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import { callIn } from '../../page-calls/page-code';
import { newPageAside } from '../../playwright/bidi-tab';
import type { Task } from '../../session/task';

/**
 * Gives the clipboard's text, after it has put `text` there. The clipboard belongs to the browser, so a page in a
 * context of its own copies and pastes: the user's pages need no permission and no secure origin, and see no event.
 */
export async function useClipboard(task: Task, { text }: { text?: string }): Promise<Verdict<string>> {
  const opening = newPageAside(task.session.browser!);
  const exchange = async (): Promise<string> => {
    const page = await opening;
    const list = await callIn(page.mainFrame(), 'prepareClipboardPage', text);
    if (text !== undefined) await page.keyboard.press('ControlOrMeta+c');
    await page.keyboard.press('ControlOrMeta+v');
    const [pasted = { text: '', types: [] }] = await list.use('pasted');
    if (text !== undefined && pasted.text.replaceAll('\r', '') !== text.replaceAll('\r', ''))
      throw new Failure('tool-error', 'The browser did not put the text on its clipboard.');
    if (pasted.types.length > 0 && !pasted.types.includes('text/plain'))
      throw new Failure('not-found', `The clipboard holds no plain text, only ${pasted.types.join(', ')}.`);
    return pasted.text;
  };
  return happened(await task.limit(exchange().finally(() => opening.then((page) => page.close()).catch(ignore))));
}
