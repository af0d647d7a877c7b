import type { Dialog } from 'playwright-core';
import type { Answer, Question } from '../../../protocol/live-view';
import { ignore } from '../../../system/errors';
import { TIMED_OUT, within } from '../../../system/time';
import type { Tab } from '../../session/tab';
import type { Logins } from './logins';
import { askForFiles } from './open-chooser';
import { findOpenControl } from './open-control';
import type { OpenQuestion } from './open-question';

/** A page chooses these, and a `data:` URL can be megabytes long. */
const LONGEST_TEXT = 2000;
const LOOK_LIMIT_MS = 500;

export const cut = (text: string): string => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

function ofDialog(tab: Tab, dialog: Dialog): OpenQuestion {
  return {
    about: dialog,
    asked: { kind: dialog.type() as 'alert', message: cut(dialog.message()), value: dialog.defaultValue() },
    settle({ accept, text }) {
      tab.dialog = undefined;
      return accept ? dialog.accept(text) : dialog.dismiss();
    },
  };
}

/** What a tab asks of the person. The view shows one question at a time. */
export class Questions {
  private readonly ids = new WeakMap<object, number>();
  private readonly controls = new WeakMap<Tab, OpenQuestion | undefined>();
  private readonly choosers = new WeakMap<Tab, OpenQuestion | undefined>();
  private lastId = 0;
  private looking = false;

  constructor(private readonly logins: Logins) {}

  of(tab: Tab): Question | undefined {
    const open = this.open(tab);
    if (open && !this.ids.has(open.about)) this.ids.set(open.about, ++this.lastId);
    return open && { ...open.asked, id: this.ids.get(open.about)! };
  }

  /** The browser has no event for a list that opens or closes, so the page is asked. */
  async look(tab: Tab): Promise<void> {
    if (tab.dialog) return void this.controls.delete(tab);
    if (this.looking) return;
    this.looking = true;
    this.controls.set(tab, await findOpenControl(tab, this.controls.get(tab)));
    const files = tab.chooser && (await within(LOOK_LIMIT_MS, askForFiles(tab, tab.chooser).catch(ignore)));
    if (files !== TIMED_OUT) this.choosers.set(tab, files);
    this.looking = false;
  }

  async answer(tab: Tab, answer: Answer): Promise<void> {
    const open = this.open(tab);
    if (!open || this.ids.get(open.about) !== answer.id) return;
    await open.settle(answer);
  }

  private open(tab: Tab): OpenQuestion | undefined {
    if (tab.dialog) return ofDialog(tab, tab.dialog);
    const files = this.choosers.get(tab);
    return this.controls.get(tab) ?? (files && files.about === tab.chooser ? files : this.logins.questionOf(tab.page));
  }
}
