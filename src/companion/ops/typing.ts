import type { Locator } from 'playwright-core';
import { Failure, ignore } from '../../protocol/errors';
import { unlessAborted } from '../../system/time';
import { fieldFacts, fieldValue } from '../in-page';
import { onElement, rawInput } from '../on-element';
import { act } from '../settle';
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

export async function fill(task: Task, { target, text, secret, submit, slowly }: FillArgs): Promise<void> {
  const match = await findOne(task, target, reading(target, fieldFacts, undefined));
  const { locator } = match;
  const { password, maxLength } = match.value!;
  if (password) task.findings.passwords.push(text);
  if (maxLength >= 0 && text.replaceAll('\r\n', '\n').length > maxLength) {
    throw new Failure(
      'not-actionable',
      `Cannot fill ${target}: its maxlength is ${maxLength}, and the text is longer.`,
    );
  }
  await remember(task, target, match);
  const subject = { verb: 'fill', target, locator };
  const compare = async (): Promise<void> => {
    const held = await heldText(task, target, locator);
    if (held === undefined || held === text.replaceAll('\r\n', '\n')) return;
    task.note(
      password || secret ? 'The page changed the text in the field.' : `The field now holds ${JSON.stringify(held)}.`,
    );
  };
  const { comparing } = await act(task, async () => {
    await onElement(task, subject, () => locator.fill(slowly ? '' : text, task.limits()));
    if (slowly) await onElement(task, subject, () => locator.pressSequentially(text, task.limits('other')));
    // The field is read while the page settles, unless Enter is about to take it away.
    if (!submit) return { comparing: compare() };
    await compare();
    await rawInput(task, () => task.page.keyboard.press('Enter'));
    return {};
  });
  await comparing;
}

async function heldText(task: Task, target: string, locator: Locator): Promise<string | undefined> {
  const held = await unlessAborted(task.signal, reading(target, fieldValue, undefined)(locator)).catch(ignore);
  return held?.value ?? undefined;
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
