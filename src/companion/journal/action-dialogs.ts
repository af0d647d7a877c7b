import type { BrowserContext, Dialog } from 'playwright-core';
import { LIMITS } from '../../protocol/limits';
import type { Opened } from './opened';

/** The dialogs that have opened since the last action began. Answering one is no new action. */
export class ActionDialogs {
  private dialogs: Dialog[] = [];
  /** Stands for the action that they are of. */
  private action?: Opened;

  constructor(private readonly session: { journal: { opened: Opened } }) {}

  get opened(): Dialog[] {
    return this.action === this.session.journal.opened ? this.dialogs : [];
  }

  watch(context: BrowserContext): void {
    context.on('dialog', (dialog) => {
      this.dialogs = [...this.opened, dialog].slice(-LIMITS.openedPerAction);
      this.action = this.session.journal.opened;
    });
    context.on('dialogclosed', (dialog) => {
      if (this.dialogs.includes(dialog)) this.action = this.session.journal.opened;
    });
  }
}
