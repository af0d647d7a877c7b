import type { Locator } from 'playwright-core';
import { Failure, ignore } from '../../system/errors';
import { unlessAborted } from '../../system/time';
import { readDirectly } from '../targets/direct';
import { fillDirectly } from '../targets/direct-fill';
import { fieldFacts, fieldValue, takeFocus, type FieldBefore } from '../in-page/fields';
import { onElement, rawInput } from '../targets/on-element';
import { act, actIfAble } from '../waiting/settle';
import { findOne, reading, recordLocator } from '../targets/find';
import type { Task } from '../state/task';

export interface FillArgs {
  target: string;
  text: string;
  secret?: boolean;
  submit?: boolean;
  slowly?: boolean;
}

type Held = Promise<{ value?: string | null } | undefined>;

function cannotFill(target: string, why: string): Failure {
  return new Failure('not-actionable', `Cannot fill ${target}: ${why}.`);
}

export async function fill(task: Task, args: FillArgs): Promise<void> {
  const { target, text } = args;
  let judging: Promise<void> | undefined;
  const afterTyping = async (before: FieldBefore, held: Held): Promise<true> => {
    // The field is read while the page settles, unless Enter is about to take it away.
    (judging = judge(task, args, before, held)).catch(ignore);
    if (args.submit) await judging.then(() => rawInput(task, () => task.page.keyboard.press('Enter')));
    return true;
  };
  const directly = async (): Promise<boolean> => {
    const before = await fillDirectly(task, target, text);
    return before ? afterTyping(before, readDirectly(task, target, fieldValue, undefined)) : false;
  };
  if (args.slowly || !(await actIfAble(task, directly))) {
    const { locator, before } = await findField(task, args);
    await act(task, async () => {
      await type(task, locator, args);
      await afterTyping(before, reading(target, fieldValue, undefined)(locator));
    });
  }
  await judging;
}

async function findField(task: Task, { target, text }: FillArgs): Promise<{ locator: Locator; before: FieldBefore }> {
  const match = await findOne(task, target, reading(target, fieldFacts, text));
  const { refusal, ...before } = match.value!;
  if (before.password) task.findings.passwords.push(text);
  if (refusal) throw cannotFill(target, refusal);
  await recordLocator(task, target, match);
  return { locator: match.locator, before };
}

/** Playwright types wherever the focus is, even if the field would not take it. */
async function type(task: Task, locator: Locator, { target, text, slowly }: FillArgs): Promise<void> {
  const subject = { verb: 'fill', target, locator };
  const enter = async (): Promise<string | undefined> =>
    (await reading(target, takeFocus, undefined)(locator).catch(ignore))?.value;
  const state = await unlessAborted(
    task.signal,
    task.retry(enter, (each) => each === 'ready'),
  );
  if (state === 'unfocused') throw cannotFill(target, 'it does not keep the focus. A modal dialog may be open');
  await onElement(task, subject, () => locator.fill(slowly ? '' : text, task.limits()));
  if (!slowly) return;
  await onElement(task, subject, () => locator.pressSequentially(text, task.limits('other')));
  // A dialog has stopped the typing halfway.
  task.signal.throwIfAborted();
}

/** A page may reformat the text. One that dropped it, or kept the old one, has not been filled. */
async function judge(
  task: Task,
  { target, text, secret, slowly }: FillArgs,
  before: FieldBefore,
  read: Held,
): Promise<void> {
  const held = (await unlessAborted(task.signal, read).catch(ignore))?.value;
  if (typeof held !== 'string' || held === text.replaceAll('\r\n', '\n')) return;
  const essence = (value: string): string => value.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
  const refused = (held === '' || held === before.value) && !essence(held).includes(essence(text));
  if (refused && !slowly)
    throw cannotFill(target, 'the page did not keep the text. If it is meant not to, as in a tag input, add --slowly');
  task.note(
    before.password || secret
      ? 'The page changed the text in the field.'
      : `The field now holds ${JSON.stringify(held)}.`,
  );
}
