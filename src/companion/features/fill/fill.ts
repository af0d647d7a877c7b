import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { unlessAborted } from '../../../system/time';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { readIfThere } from '../../targets/find';
import { rawInput } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import type { Activity } from '../../waiting/activity';
import { leftWork, waitForOwnEffects, waitForPendingWork } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';
import { enterDirectly, enterThroughPlaywright, findField, type Filled } from './enter-text';
import type { FieldAfter } from './fields.page';
import { keptOldText } from './same-meaning';
import { fillVerdict, isKept, type FillArgs } from './verdict';

interface Attempt extends Filled {
  /** The field straight after the typing, which is all there is to judge if the page then takes it away. */
  atOnce: Promise<FieldAfter | undefined>;
  submitted: boolean;
}

export async function fill(task: Task, args: FillArgs): Promise<Verdict> {
  let attempt = await type(task, args, true);
  if (args.force) return happened();
  let found = await outcome(task, args, attempt);
  if (found && !isKept(args, attempt, found) && deservesSecondTry(args, attempt, found)) {
    attempt = await type(task, args, false);
    found = await outcome(task, args, attempt);
  }
  const verdict = fillVerdict(task, args, attempt, found);
  if (verdict.is === 'happened' && args.submit && !attempt.submitted && !task.stoppedByDialog)
    await act(task, () => pressEnter(task));
  return verdict;
}

function pressEnter(task: Task): Promise<void> {
  return rawInput(task, () => task.page.keyboard.press('Enter'));
}

/** Gives `undefined` once the field's document has gone. */
function lookAt(task: Task, { field }: Filled, { text }: FillArgs): Promise<FieldAfter | undefined> {
  return unlessAborted(task.signal, field.call('fieldAfter', text).catch(ignore));
}

async function type(task: Task, args: FillArgs, isFirst: boolean): Promise<Attempt> {
  const afterTyping = async (filled: Filled): Promise<Attempt> => {
    const atOnce = args.force ? Promise.resolve(undefined) : lookAt(task, filled, args).catch(ignore);
    const found = args.submit ? await atOnce : undefined;
    const submitted = Boolean(args.submit) && (!found || isKept(args, filled, found));
    if (submitted) await pressEnter(task);
    return { ...filled, atOnce, submitted };
  };
  const field = await findField(task, args);
  let needsSettling = false;
  const directly = async (activity: Activity): Promise<Attempt | undefined> => {
    const filled = await enterDirectly(task, args, field);
    if (!filled) return undefined;
    const attempt = await afterTyping(filled);
    needsSettling = attempt.submitted || !(await leftPageAtRest(task).catch(ignore)) || activity.state.changes > 0;
    return attempt;
  };
  const direct = await act(task, directly, { typed: true, acted: () => needsSettling });
  return (
    direct ??
    act(task, async () => afterTyping(await enterThroughPlaywright(task, args, field, isFirst)), { typed: true })
  );
}

/** Whether the page has shown no reaction to `enterDirectly`, so that no frame need be waited for. */
async function leftPageAtRest({ page, session, signal }: Task): Promise<boolean> {
  // The watch does not see into child frames.
  if (page.frames().length > 1 || session.settings.quietMs > 0) return false;
  return unlessAborted(signal, callIn(page.mainFrame(), 'isAtRest'));
}

/** The field once the page has had its say. After Enter, that is no longer about the typing. */
async function outcome(task: Task, args: FillArgs, attempt: Attempt): Promise<FieldAfter | undefined> {
  const atOnce = await attempt.atOnce;
  if (attempt.submitted || task.stoppedByDialog) return atOnce;
  const tookIt = atOnce !== undefined && isKept(args, attempt, atOnce);
  const look = async (): Promise<FieldAfter | undefined> => {
    const held = await lookAt(task, attempt, args);
    const found = held?.gone ? await lookAtSuccessor(task, args) : held;
    if (!found) return atOnce?.gone ? undefined : atOnce;
    // A field may be emptied because the page has taken the text: as a tag, as a whole code, or by an Enter in it.
    const wasSent = found.value === '' && (atOnce?.spread || (args.slowly && args.text.endsWith('\n')));
    return { ...found, handedOver: Boolean(wasSent) || (found.handedOver && (tookIt || Boolean(args.slowly))) };
  };
  const isFine = (found?: FieldAfter): boolean => !found || found.handedOver || isKept(args, attempt, found);
  try {
    // Most typing leaves no work, so a plain field is read in the same round trip that tells so.
    const [hasWork, early] = await Promise.all([leftWork(task, () => true), attempt.isEditor ? undefined : look()]);
    if (hasWork) await waitForOwnEffects(task);
    const found = hasWork || attempt.isEditor ? await look() : early;
    if (isFine(found)) return found;
    await waitForPendingWork(task, { quiet: true, unless: async () => isFine(await look()) });
    return await look();
  } catch (error) {
    if (!task.stoppedByDialog && task.session.current) throw error;
    return atOnce;
  }
}

/** A page that renders anew puts another element in the field's place. */
async function lookAtSuccessor(task: Task, { target, text }: FillArgs): Promise<FieldAfter | undefined> {
  const found = await readIfThere(task, target, reading('fieldAfter', text));
  return found?.gone ? undefined : found;
}

/** An editor may refuse a paste, and a field that rewrites its text a moment after the focus loses the selection. */
function deservesSecondTry({ text, slowly }: FillArgs, { before, isEditor }: Filled, found: FieldAfter): boolean {
  if (found.handedOver) return false;
  if (isEditor) return !slowly && found.value === before.value;
  return found.value !== before.value && keptOldText(text, found.value, before.value);
}
