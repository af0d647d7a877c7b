import type { Locator } from 'playwright-core';
import { Failure, ignore } from '../../protocol/errors';
import { unlessAborted } from '../../system/time';
import { fillDirectly, readDirectly } from '../direct';
import { fieldFacts, fieldValue } from '../in-page';
import { onElement, rawInput } from '../on-element';
import { act, actIfAble } from '../settle';
import { findOne, reading, remember } from '../targets';
import type { Task } from '../task';
import { actOn } from './pointer';

export interface FillArgs {
  target: string;
  text: string;
  secret?: boolean;
  submit?: boolean;
  slowly?: boolean;
}

export async function fill(task: Task, args: FillArgs): Promise<void> {
  const { target, text, slowly } = args;
  let comparing: Promise<void> | undefined;
  const afterTyping = async (
    password: boolean,
    held: Promise<{ value?: string | null } | undefined>,
  ): Promise<true> => {
    // The field is read while the page settles, unless Enter is about to take it away.
    comparing = noteChange(task, held, text, password || args.secret);
    if (args.submit) await comparing.then(() => rawInput(task, () => task.page.keyboard.press('Enter')));
    return true;
  };
  const directly = async (): Promise<boolean> => {
    const field = await fillDirectly(task, target, text);
    return field ? afterTyping(field.password, readDirectly(task, target, fieldValue, undefined)) : false;
  };
  if (slowly || !(await actIfAble(task, directly))) {
    const { locator, password } = await findField(task, args);
    const subject = { verb: 'fill', target, locator };
    await act(task, async () => {
      await onElement(task, subject, () => locator.fill(slowly ? '' : text, task.limits()));
      if (slowly) await onElement(task, subject, () => locator.pressSequentially(text, task.limits('other')));
      await afterTyping(password, reading(target, fieldValue, undefined)(locator));
    });
  }
  await comparing;
}

async function findField(task: Task, { target, text }: FillArgs): Promise<{ locator: Locator; password: boolean }> {
  const match = await findOne(task, target, reading(target, fieldFacts, undefined));
  const { password, maxLength } = match.value!;
  if (password) task.findings.passwords.push(text);
  if (maxLength >= 0 && text.replaceAll('\r\n', '\n').length > maxLength) {
    throw new Failure(
      'not-actionable',
      `Cannot fill ${target}: its maxlength is ${maxLength}, and the text is longer.`,
    );
  }
  await remember(task, target, match);
  return { locator: match.locator, password };
}

async function noteChange(
  task: Task,
  read: Promise<{ value?: string | null } | undefined>,
  typed: string,
  secret?: boolean,
): Promise<void> {
  const held = (await unlessAborted(task.signal, read).catch(ignore))?.value;
  if (typeof held !== 'string' || held === typed.replaceAll('\r\n', '\n')) return;
  task.note(secret ? 'The page changed the text in the field.' : `The field now holds ${JSON.stringify(held)}.`);
}

export async function select(task: Task, { target, values }: { target: string; values: string[] }): Promise<void> {
  await actOn(task, 'select in', target, async (locator) => {
    const several = values.length > 1 && (await locator.evaluate((element) => (element as HTMLSelectElement).multiple));
    if (values.length > 1 && several === false) throw new Error('it takes one value, not several');
    await locator.selectOption(values, task.limits());
  });
}

export async function key(task: Task, args: { key: string; motion: 'press' | 'down' | 'up' }): Promise<void> {
  const { keyboard } = task.page;
  // A character that the US layout lacks has no key, but can still be typed.
  const foreign = args.motion === 'press' && /^\P{ASCII}$/u.test(args.key);
  await act(task, () => rawInput(task, () => (foreign ? keyboard.type(args.key) : keyboard[args.motion](args.key))));
}
