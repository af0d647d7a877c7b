import type { Frame } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { cannotTell, happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import { poll, within } from '../../../system/time';
import { callIn, type Held } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { rawInput } from '../../targets/on-element';
import { act } from '../../waiting/settle';
import type { Caret, Typed } from './caret.page';
import { typeCharacter } from '../../session/keystrokes';
import { typingFault } from './typed-text';

export interface Entry {
  text: string;
  /** In one piece, with no key events. */
  atOnce?: boolean;
  force?: boolean;
  secret?: boolean;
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

function judgeWidget(task: Task, caret: Caret, entry: Entry, typed: Typed, listens: boolean | undefined): Verdict {
  if (typed.changed || typed.cancelled) return happened();
  if (listens === false) throw nothingTakesIt(caret, entry);
  const untaken = `No field took the text, as ${caret.name} has the focus`;
  // Most apps listen to keys on the whole page, which says nothing about this text.
  if (!typed.answered && !(listens && caret.kind === 'widget'))
    return cannotTell(
      `${untaken}, and the page showed no answer to the keys. \`browsecli click TARGET\` on a field puts the caret in it.`,
      'force',
    );
  task.note(`${untaken}. The page listens to keys there.`);
  return happened();
}

/** Enters text wherever the focus is, and fails unless a field took it or the page answered. */
export async function enterText(task: Task, given: Entry): Promise<Verdict> {
  const entry = { ...given, text: given.text.replaceAll('\r\n', '\n') };
  const typing = <Value>(work: () => Promise<Value>): Promise<Value> =>
    act(task, () => task.limit(work(), 'The typing did not finish'), { typed: true });
  const element = await task.limit(findFocus(task.page.mainFrame()));
  const caret = await element.call('describeCaret');
  if (caret.password) task.findings.passwords.push(entry.text);
  if (entry.force) return happened(await typing(() => send(task, entry)));
  const listens = !entry.atOnce && (await element.call('listeningAt'))?.keys;
  if (caret.kind === 'none' && listens === false) throw nothingTakesIt(caret, entry);
  const isField = caret.kind === 'field' || caret.kind === 'editor';
  const arrived = isField ? callIn(element.frame, 'untilTextArrives', entry.text).catch(ignore) : undefined;
  const watch = await element.call('watchTyping', entry.text);
  const look = async (): Promise<Typed | undefined> =>
    task.stoppedByDialog ? undefined : watch.use('look').catch(ignore);
  try {
    const atOnce = await typing(() => send(task, entry).then(look));
    const faultIn = (typed: Typed | undefined): string | undefined =>
      typed && isField ? typingFault(entry.text, caret, typed, caret.password || entry.secret) : undefined;
    // An editor may draw the text a moment later.
    const patience = { until: performance.now() + LIMITS.keyEffectMs, signal: task.signal };
    const typed = task.stoppedByDialog ? atOnce : ((await poll(look, (each) => !faultIn(each), patience)) ?? atOnce);
    if (!typed) {
      // A dialog shows that the keys arrived, and so does another document after keys that were meant for the page.
      if (task.stoppedByDialog || !arrived || (await within(0, arrived)) === true) return happened();
      return cannotTell(`${caret.name} went away before it was seen to take all of the text.`, 'force');
    }
    if (!isField) return judgeWidget(task, caret, entry, typed, listens);
    const fault = faultIn(typed);
    if (fault) throw new Failure('not-actionable', `${caret.name} ${fault} If it is meant to, add --force.`);
    if (caret.hasSelection) task.note(`The text replaced what was selected in ${caret.name}.`);
    return happened();
  } finally {
    void watch.use('end').then(() => watch.release(), ignore);
  }
}
