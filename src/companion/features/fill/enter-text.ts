// Gets text into a field: by the direct path if it is plain and ready, or else by Playwright's way, which waits and explains.
import type { Frame } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { Failure, ignore } from '../../../system/errors';
import { poll, unlessAborted } from '../../../system/time';
import { onMatches } from '../../page-calls/on-matches';
import { callIn, holdersOf, type Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { allowsDirectPath, findToUse, notFound, type Found } from '../../targets/find';
import { onElement, rawInput } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import { typeCharacter } from '../../session/keystrokes';
import type { FieldBefore, FieldEntry } from './fields.page';

export interface Typing {
  target: string;
  text: string;
  slowly?: boolean;
  force?: boolean;
}

/** A field that has been typed in. It is held itself, as its target may match another element by now, or none. */
export interface Filled {
  field: Held;
  before: FieldBefore;
  isEditor?: boolean;
  /** What it held before the Enter that ended the keys. */
  sent?: string;
}

export function cannotFill(target: string, why: string): Failure {
  return new Failure('not-actionable', `Cannot fill ${target}: ${why}.`);
}

export async function findField(task: Task, { target, text, slowly, force }: Typing): Promise<Found<FieldBefore>> {
  const found = await findToUse(task, target, reading('fieldFacts', { text, slowly }));
  const { password, refusal } = found.value;
  if (password) task.findings.passwords.push(text);
  if (refusal && !force) throw cannotFill(target, refusal);
  return found;
}

/** Gives `undefined` if nothing was typed. */
export async function enterDirectly(
  task: Task,
  { text, slowly }: Typing,
  { element, value: before }: Found<FieldBefore>,
): Promise<Filled | undefined> {
  if (slowly || text === '' || !allowsDirectPath(task, element)) return undefined;
  if (!(await unlessAborted(task.signal, element.call('enterField', text.length).catch(ignore)))) return undefined;
  await rawInput(task, () => task.page.keyboard.insertText(text));
  return { field: element, before };
}

/** After the first try, an editor gets no paste, and keys come after a Delete. */
export async function enterThroughPlaywright(
  task: Task,
  typing: Typing,
  found: Found<FieldBefore>,
  isFirst: boolean,
): Promise<Filled> {
  const { target, text, force } = typing;
  const { frame, locator, value: before } = found;
  const entry = await unlessAborted(task.signal, reachField(task, typing, found));
  if (typeof entry === 'object') throw cannotFill(target, `${entry.covered}. --force fills it all the same`);
  if (entry === 'unfocused' && !force)
    throw cannotFill(target, 'it does not keep the focus. A modal dialog may be open');
  if (entry === 'locked' && !force) throw cannotFill(target, 'it is read-only');
  const { value: field } = await unlessAborted(task.signal, onMatches(frame, locator.first(), reading('fieldOf')));
  if (!field) throw await notFound(task, target);

  const byKeys = typing.slowly || (before.overflows && !force);
  // A field for a colour or a range takes its value only as it writes it.
  const atOnce = byKeys ? '' : (before.normalForm ?? text);
  // Clearing is an input of its own, at which the box of a code would pass the focus on.
  const typesOver = async (): Promise<boolean> =>
    Boolean(byKeys) &&
    isFirst &&
    text !== '' &&
    entry === 'ready' &&
    unlessAborted(task.signal, field.call('selectOldText'));
  if (entry === 'editor') task.findings.widget = isFirst ? 'editor' : 'editor-without-paste';
  let sent: string | undefined;
  if (force && (entry === 'unfocused' || entry === 'waiting'))
    await rawInput(task, () => field.call('assignValue', text));
  else {
    if (entry === 'editor') await rawInput(task, () => replaceInEditor(task, field, atOnce, isFirst));
    else if (!(await typesOver()))
      await onElement(task, 'fill', found, () => locator.fill(atOnce, { force, ...task.limits() }));
    if (byKeys) sent = await typeKeys(task, typing, field);
  }
  return { field, before, isEditor: entry === 'editor', sent };
}

/** Inside a frame, a field cannot tell that something lies over the frame. */
export async function frameCoveredBecause(frame: Frame): Promise<string | undefined> {
  for await (const holder of holdersOf(frame)) {
    const why = await holder.call('coveredBecause');
    if (why) return why;
  }
  return undefined;
}

/** Playwright types wherever the focus is, even if the field would not take it. */
async function reachField(task: Task, { force }: Typing, found: Found): Promise<FieldEntry | undefined> {
  const { frame, locator } = found;
  const enter = async (): Promise<FieldEntry | undefined> => {
    const covered = force ? undefined : await frameCoveredBecause(frame).catch(ignore);
    return covered ? { covered } : (await onMatches(frame, locator, reading('takeFocus', force)).catch(ignore))?.value;
  };
  let clicked = false;
  const enterOrOpen = async (): Promise<FieldEntry | undefined> => {
    const entry = await enter();
    if (clicked || !(entry === 'dormant' || (entry === 'locked' && (await focusedFieldHearsClicks(task)))))
      return entry;
    clicked = true;
    await onElement(task, 'fill', found, () => locator.click({ force, ...task.limits() }));
    return enter();
  };
  return force ? enter() : task.retry(enterOrOpen, (entry) => entry === 'ready' || entry === 'editor');
}

/** A click that the field itself does not listen for cannot open it, and could set off something around it. */
async function focusedFieldHearsClicks({ tab }: Task): Promise<boolean> {
  const cdp = await tab.cdp;
  if (!cdp) return callIn(tab.page.mainFrame(), 'focusHearsClicks');
  // Only the debugger's console, in the page's own world, knows every listener.
  const expression = `{
    let field = document.activeElement;
    while (field.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
    Object.keys(getEventListeners(field)).some((type) => /^(click|(mouse|pointer)(down|up))$/.test(type));
  }`;
  const reply = await cdp.send('Runtime.evaluate', { expression, includeCommandLineAPI: true });
  return reply.result.value === true;
}

async function replaceInEditor({ page }: Task, field: Held, text: string, paste: boolean): Promise<void> {
  if (!paste) await field.call('selectAll');
  else if (await field.call('pasteOverAll', text)) return;
  await (text === '' ? page.keyboard.press('Delete') : page.keyboard.insertText(text));
}

/** The keys follow the focus only out of a field that is full, so that no text lands where it was not meant to. */
async function typeKeys(task: Task, { target, text, force }: Typing, first: Held): Promise<string | undefined> {
  const characters = [...text.replaceAll('\r\n', '\n')];
  let [field, mayAdvance] = [first, true];
  let sent: string | undefined;
  const ask = (): Promise<string | undefined> => field.call('nextKeyGoes').catch(ignore);
  const type = async (): Promise<void> => {
    for (const [at, character] of characters.entries()) {
      const patience = { until: performance.now() + LIMITS.nextBoxMs, signal: task.signal };
      const goes = force || at === 0 ? 'here' : await poll(ask, (each) => each !== 'full' || !mayAdvance, patience);
      const progress = `${at} of ${characters.length} characters`;
      // A field that stays full may be a mask that types over its filler, so it is left to the verdict.
      if (goes === 'full') mayAdvance = false;
      if (goes === 'onward') field = await callIn(field.frame, 'focusedElement');
      else if (goes !== 'here' && goes !== 'full')
        throw cannotFill(target, `it lost the focus after ${progress}, so the rest was not typed`);
      if (character === '\n' && at === characters.length - 1) sent = (await field.call('textIn').catch(ignore))?.value;
      await rawInput(task, () => typeCharacter(task, character));
    }
  };
  await task.limit(type(), 'The typing did not finish');
  return sent;
}
