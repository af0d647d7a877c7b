// Gets text into a field by Playwright's way, which waits and explains.
import type { ElementHandle, Locator } from 'playwright-core';
import { Failure, ignore } from '../../../system/errors';
import { poll, unlessAborted } from '../../../system/time';
import { pasteOverAll, selectAll } from './editors.page';
import { fieldOf, focused } from './field-value.page';
import {
  assignValue,
  fieldFacts,
  nextKeyGoes,
  selectOldText,
  takeFocus,
  type Entry,
  type FieldBefore,
} from './fields.page';
import type { Task } from '../../session/task';
import { lookAtField, withKit, type Filled } from './field-value';
import { findOne, notFound, reading, recordLocator } from '../../targets/find';
import { typeCharacter } from '../keyboard/keystrokes';
import { onElement, rawInput } from '../../targets/on-element';

/** How long a full box gets to pass the focus on. */
const ADVANCE_MS = 1000;

const inPage = {
  facts: withKit(fieldFacts),
  takeFocus: withKit(takeFocus),
  fieldOf: withKit(fieldOf),
  selectAll: withKit(selectAll),
  paste: withKit(pasteOverAll),
  nextKeyGoes: withKit(nextKeyGoes),
};

export interface Typing {
  target: string;
  text: string;
  slowly?: boolean;
  force?: boolean;
}

type Field = ElementHandle<HTMLElement>;

export function cannotFill(target: string, why: string): Failure {
  return new Failure('not-actionable', `Cannot fill ${target}: ${why}.`);
}

export async function findField(
  task: Task,
  { target, text, slowly, force }: Typing,
): Promise<{ locator: Locator; before: FieldBefore }> {
  const match = await findOne(task, target, reading(target, inPage.facts, { text, slowly }));
  const { refusal, ...before } = match.value!;
  if (before.password) task.findings.passwords.push(text);
  if (refusal && !force) throw cannotFill(target, refusal);
  await recordLocator(task, target, match);
  return { locator: match.locator, before };
}

/** `handles` gets what the caller must dispose of. After the first try, an editor gets no paste, and keys come after a Delete. */
export async function enterText(
  task: Task,
  typing: Typing,
  { locator, before }: { locator: Locator; before: FieldBefore },
  { handles, isFirst }: { handles: ElementHandle[]; isFirst: boolean },
): Promise<Filled> {
  const { target, text, force } = typing;
  const entry = await unlessAborted(task.signal, reachField(task, typing, locator));
  if (entry === 'unfocused' && !force)
    throw cannotFill(target, 'it does not keep the focus. A modal dialog may be open');
  if (entry === 'locked' && !force) throw cannotFill(target, 'it is read-only');
  const fields = await unlessAborted(task.signal, locator.elementHandles());
  handles.push(...fields);
  if (!fields[0]) throw notFound(task, target);
  const field = (await unlessAborted(
    task.signal,
    fields[0].evaluateHandle(inPage.fieldOf as (element: Node) => HTMLElement),
  )) as Field;
  handles.push(field);

  const byKeys = typing.slowly || (before.overflows && !force);
  // A field for a colour or a range takes its value only as it writes it.
  const atOnce = byKeys ? '' : (before.normalForm ?? text);
  // Clearing is an input of its own, at which the box of a code would pass the focus on.
  const typesOver = async (): Promise<boolean> =>
    Boolean(byKeys) &&
    isFirst &&
    text !== '' &&
    entry === 'ready' &&
    unlessAborted(task.signal, field.evaluate(selectOldText));
  if (force && (entry === 'unfocused' || entry === 'waiting'))
    await rawInput(task, () => field.evaluate(assignValue, text));
  else {
    if (entry === 'editor') await rawInput(task, () => replaceInEditor(task, field, atOnce, isFirst));
    else if (!(await typesOver()))
      await onElement(task, { verb: 'fill', target, locator }, () => locator.fill(atOnce, { force, ...task.limits() }));
    if (byKeys) await typeKeys(task, typing, field, handles);
  }
  return { before, isEditor: entry === 'editor', look: () => field.evaluate(lookAtField, text).catch(ignore) };
}

/** Playwright types wherever the focus is, even if the field would not take it. */
async function reachField(task: Task, { target, force }: Typing, locator: Locator): Promise<Entry | undefined> {
  const enter = async (): Promise<Entry | undefined> =>
    (await reading(target, inPage.takeFocus, undefined)(locator).catch(ignore))?.value;
  let clicked = false;
  const enterOrOpen = async (): Promise<Entry | undefined> => {
    const entry = await enter();
    if (clicked || !(entry === 'dormant' || (entry === 'locked' && (await focusedFieldHearsClicks(task)))))
      return entry;
    clicked = true;
    await onElement(task, { verb: 'fill', target, locator }, () => locator.click({ force, ...task.limits() }));
    return enter();
  };
  return force ? enter() : task.retry(enterOrOpen, (entry) => entry === 'ready' || entry === 'editor');
}

/** A click that the field itself does not listen for cannot open it, and could set off something around it. */
async function focusedFieldHearsClicks({ tab }: Task): Promise<boolean> {
  const expression = `Object.keys(getEventListeners((${focused})())).some((type) => /^(click|(mouse|pointer)(down|up))$/.test(type))`;
  const reply = await (await tab.cdp)?.send('Runtime.evaluate', { expression, includeCommandLineAPI: true });
  return reply?.result.value === true;
}

async function replaceInEditor({ page }: Task, field: Field, text: string, paste: boolean): Promise<void> {
  if (!paste) await field.evaluate(inPage.selectAll);
  else if (await field.evaluate(inPage.paste, text)) return;
  await (text === '' ? page.keyboard.press('Delete') : page.keyboard.insertText(text));
}

/** The keys follow the focus only out of a field that is full, so that no text lands where it was not meant to. */
async function typeKeys(
  task: Task,
  { target, text, force }: Typing,
  first: Field,
  handles: ElementHandle[],
): Promise<void> {
  const characters = [...text.replaceAll('\r\n', '\n')];
  let [field, mayAdvance] = [first, true];
  const ask = (): Promise<string | undefined> => field.evaluate(inPage.nextKeyGoes).catch(ignore);
  const type = async (): Promise<void> => {
    for (const [at, character] of characters.entries()) {
      const patience = { until: performance.now() + ADVANCE_MS, signal: task.signal };
      const goes = force || at === 0 ? 'here' : await poll(ask, (each) => each !== 'full' || !mayAdvance, patience);
      const progress = `${at} of ${characters.length} characters`;
      // A field that stays full may be a mask that types over its filler, so it is left to the verdict.
      if (goes === 'full') mayAdvance = false;
      if (goes === 'onward') handles.push((field = (await field.evaluateHandle(focused)) as Field));
      else if (goes !== 'here' && goes !== 'full')
        throw cannotFill(target, `it lost the focus after ${progress}, so the rest was not typed`);
      await rawInput(task, () => typeCharacter(task, character));
    }
  };
  await task.limit(type(), 'The typing did not finish');
}
