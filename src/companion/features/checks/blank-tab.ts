import { isErrorPage } from '../../../syntax/url';
import { Failure } from '../../../system/errors';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';

/** What a check looks at: the tab's document, its window, or all that the session's pages have done. */
export type Reach = 'document' | 'window' | 'session';

/** In a tab that has loaded nothing, everything is absent, so a check there would prove nothing. */
export async function blankTabFailure({ tab, session }: Task, reach: Reach): Promise<Failure | undefined> {
  const url = tab.page.url();
  if (reach === 'document' && isErrorPage(url))
    return new Failure(
      'cannot-tell',
      "The tab shows the browser's own error page, so there is nothing to check. `browsecli requests` says why.",
    );
  if (url !== 'about:blank' || tab.dialog) return undefined;
  if (reach === 'session' && (session.journal.requests.length > 0 || session.tabs.length > 1)) return undefined;
  // A script may have written into it, as into a popup for printing.
  if (!(await callIn(tab.page.mainFrame(), 'isEmptyDocument').catch(() => true))) return undefined;
  return new Failure(
    'cannot-tell',
    'The tab has loaded nothing, so there is nothing to check. `browsecli navigate URL` opens a page.',
  );
}

export async function refuseBlankTab(task: Task, reach: Reach = 'document'): Promise<void> {
  const failure = await blankTabFailure(task, reach);
  if (failure) throw failure;
}
