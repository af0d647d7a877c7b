import type { Frame } from 'playwright-core';
import { happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import { callIn, type Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { rawInput } from '../../targets/on-element';
import { act } from '../../waiting/settle';
import type { Caret, Typed } from './caret.page';
import { typeCharacter } from './keystrokes';

export interface Entry {
  text: string;
  /** In one piece, with no key events. */
  atOnce?: boolean;
}

async function findFocus(frame: Frame): Promise<Held> {
  const element = await callIn(frame, 'focusedElement');
  const inner = frame.childFrames().length > 0 && (await element.withHandle((handle) => handle.contentFrame()));
  return inner ? findFocus(inner) : element;
}

function nothingTakesIt({ name }: Caret, { atOnce }: Entry): Failure {
  const why = `${name} has the focus, ${atOnce ? 'so no field takes the text' : 'and nothing takes or listens to keys there'}`;
  return new Failure(
    'not-actionable',
    `Cannot ${atOnce ? 'insert' : 'type'}: ${why}. \`browsecli click TARGET\` on a field puts the caret in it.`,
  );
}

async function send(task: Task, { text, atOnce }: Entry): Promise<void> {
  if (atOnce) return rawInput(task, () => task.page.keyboard.insertText(text));
  for (const character of text) await rawInput(task, () => typeCharacter(task, character));
}

function judgeField(task: Task, { name, hasSelection }: Caret, typed: Typed, text: string): void {
  const wanted = [...text.replace(/[\r\n]/g, '')].length;
  if (hasSelection && typed.changed) task.note(`The text replaced what was selected in ${name}.`);
  if (typed.entered >= wanted) return;
  if (!typed.cancelled) {
    throw new Failure(
      'not-actionable',
      `${name} took ${typed.entered} of ${wanted} characters. It may be full, or take only some kinds.`,
    );
  }
  // An editor cancels the input and enters it by itself, and a filter only cancels it.
  if (typed.sameText) task.note(`The page took the input over, and the text of ${name} did not change.`);
  else if (typed.entered > 0)
    task.note(`The page took ${wanted - typed.entered} of ${wanted} characters over, and may have refused them.`);
}

/** Enters text wherever the focus is, and fails unless a field took it or the page listened. */
async function enterAtCaret(task: Task, given: Entry): Promise<void> {
  const entry = { ...given, text: given.text.replaceAll('\r\n', '\n') };
  const element = await findFocus(task.page.mainFrame());
  const caret = await element.call('describeCaret');
  if (caret.password) task.findings.passwords.push(entry.text);
  const listens = !entry.atOnce && (await element.call('listeningAt'))?.keys;
  if (caret.kind === 'none' && listens === false) throw nothingTakesIt(caret, entry);
  const watch = await element.call('watchTyping');
  try {
    await send(task, entry);
    // A dialog or another document shows that the keys arrived.
    const typed = task.stoppedByDialog ? undefined : await watch.use('end').catch(ignore);
    if (!typed) return;
    if (caret.kind === 'field') return judgeField(task, caret, typed, entry.text);
    if (typed.changed || typed.cancelled) return;
    if (listens === false) throw nothingTakesIt(caret, entry);
    task.note(
      listens
        ? `No field took the text, as ${caret.name} has the focus. The page listens to keys there.`
        : `No field took the text, as ${caret.name} has the focus. Without the page script, it is not known whether the page listens to keys.`,
    );
  } finally {
    watch.release();
  }
}

export async function enterText(task: Task, entry: Entry): Promise<Verdict> {
  return happened(
    await act(task, () => task.limit(enterAtCaret(task, entry), 'The typing did not finish'), { typed: true }),
  );
}
