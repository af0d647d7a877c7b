import type { RecordedStep } from '../../../protocol/recorded';
import type { Deed } from './witness.page';

const TAKES_DIALOG = /^(click|dblclick|fill|press|check|uncheck|select|drag|upload|navigate|reload)$/;

/** Turns single events into the commands that a person would have written. */
export class Steps {
  readonly all: RecordedStep[] = [];
  readonly notes = new Set<string>();
  private choosesFiles?: RecordedStep;

  private get last(): RecordedStep | undefined {
    return this.all.at(-1);
  }

  add({ hovered = [], endsClick, ...step }: Deed): void {
    const { command, args } = step;
    const { last } = this;
    const followsOnSame = (name: string): boolean =>
      this.last?.command === name && this.last.args.target === args.target;
    if (command === 'unseen')
      return void this.notes.add('Some text went into a field that the page keeps closed, and is not recorded.');
    if (command === 'dblclick') return this.joinClicks();
    if (endsClick && last?.command === 'click') this.all.pop();
    if (command === 'upload') {
      this.notes.add(
        `The browser tells only a file's name. Put it beside the flow: ${(args.paths as string[]).join(', ')}`,
      );
      if (last && last === this.choosesFiles) args.target = this.all.pop()!.args.target;
    }
    if (command === 'select' && followsOnSame('select')) this.all.pop();
    // `fill` finds its field by itself, and replaces all of the text.
    while (command === 'fill' && this.last && onlyLeadsToField(this.last, args.target)) this.all.pop();
    if (command === 'press' && args.key === 'Enter' && last?.command === 'fill' && !last.args.submit)
      return void (last.args.submit = true);
    for (const target of hovered) this.all.push({ command: 'hover', args: { target } });
    this.all.push(step);
  }

  answerDialog(accepted: boolean, prompt?: { message: string; text: string }): void {
    const { last } = this;
    const answer = accepted ? 'accept' : 'dismiss';
    if (prompt && accepted)
      this.all.push({
        command: 'dialog accept',
        args: { promptText: prompt.text },
        field: { names: [prompt.message] },
      });
    else if (last && TAKES_DIALOG.test(last.command) && (last.args.dialog ?? answer) === answer)
      last.args.dialog = answer;
    else this.all.push({ command: `dialog ${answer}`, args: {} });
  }

  noteDownload(): void {
    const { last } = this;
    if (last?.command !== 'click') return;
    Object.assign(last, { command: 'download', args: { target: last.args.target, dialog: last.args.dialog } });
  }

  noteChooser(): void {
    if (this.last?.command === 'click') this.choosesFiles = this.last;
  }

  /** The first click may have changed the element, so its target is the one that counts. */
  private joinClicks(): void {
    const at = this.all.slice(0, -1).findLastIndex(({ command }) => command !== 'hover');
    if (this.last?.command !== 'click' || this.all[at]?.command !== 'click') return;
    this.all.length = at + 1;
    this.all[at].command = 'dblclick';
  }
}

function onlyLeadsToField({ command, args, field }: RecordedStep, target: unknown): boolean {
  if (args.dialog || args.submit) return false;
  if (command === 'press') return args.key === 'Tab' || args.key === 'Shift+Tab';
  return args.target === target && (command === 'fill' || (command === 'click' && field !== undefined && !args.button));
}
