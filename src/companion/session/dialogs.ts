import type { BrowserContext, Page } from 'playwright-core';
import { Failure, ignore } from '../../system/errors';
import type { RunningTask } from './running-task';
import { describeDialog, type Tab } from './tab';

const HOW_TO_ANSWER = 'Answer it with `browsecli dialog accept` or `browsecli dialog dismiss`.';

/** A dialog is nothing that could stop these, also while they wait for pending work. */
const AWAIT_DIALOGS: (string | undefined)[] = ['checkDialog', 'takeAppErrors'];

/** These do nothing to the page, and are how a script waits for a person in the live view. */
const ONLY_WAIT: (string | undefined)[] = ['check', 'checkTraffic'];

interface DialogHost {
  openViews: number;
  tabs: Tab[];
  current?: Tab;
  task?: RunningTask;
  tabOf(page: Page | null): Tab | undefined;
  note(text: string): void;
}

export function dialogOpen(session: DialogHost, tab: Tab): Failure {
  const where = tab === session.current ? '' : ` in tab ${session.tabs.indexOf(tab)}`;
  return new Failure('dialog-open', `The ${describeDialog(tab.dialog!)} is open${where}. ${HOW_TO_ANSWER}`);
}

/** Whether the operation goes on waiting while a dialog is open, since a person may answer that. */
export function outwaitsDialogs(session: DialogHost, op: string | undefined): boolean {
  return session.openViews > 0 && ONLY_WAIT.includes(op);
}

/** A dialog stops the page's script, so it is either answered at once or ends the command that is running. */
export function watchDialogs(session: DialogHost, context: BrowserContext): void {
  context.on('dialog', (dialog) => {
    const { task } = session;
    const leavesPage = dialog.type() === 'beforeunload' && task?.expects.navigation;
    const answer = task?.call.dialog ?? (leavesPage ? 'accept' : undefined);
    const tab = session.tabOf(dialog.page());
    // A dialog with no page belongs to a popup that has not loaded yet, and could never be reached.
    if (answer || !tab) {
      session.note(`${answer === 'accept' ? 'Accepted' : 'Dismissed'} the ${describeDialog(dialog)}.`);
      return void (answer === 'accept' ? dialog.accept(dialog.defaultValue()) : dialog.dismiss()).catch(ignore);
    }
    tab.dialog = dialog;
    const op = task?.call.op;
    if (!task?.expects.dialog && !AWAIT_DIALOGS.includes(op) && !outwaitsDialogs(session, op))
      task?.abort(dialogOpen(session, tab));
  });
  context.on('dialogclosed', (dialog) => {
    const tab = session.tabOf(dialog.page());
    if (tab?.dialog === dialog) tab.dialog = undefined;
  });
}
