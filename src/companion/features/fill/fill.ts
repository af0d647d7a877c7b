import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { unlessAborted, within } from '../../../system/time';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { readIfThere, type Found } from '../../targets/find';
import { rawInput } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import type { Activity } from '../../waiting/activity';
import { leftWork, waitForOwnEffects, waitForPendingWork } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';
import { enterDirectly, enterThroughPlaywright, findField, type Filled } from './enter-text';
import type { FieldAfter, FieldBefore } from './fields.page';
import { keptOldText } from './same-meaning';
import { fillStepped } from './stepped';
import type { SteppedKind } from './stepped.page';
import { watchFill } from './undone';
import { describeHeld, fillVerdict, isKept, type FillArgs } from './verdict';

interface Attempt extends Filled {
  /** The field straight after the typing, which is all there is to judge if the page then takes it away. */
  atOnce: Promise<FieldAfter | undefined>;
  /** Whether the page was given all of the text. It is all there is to judge if the document goes at once. */
  arrived: Promise<boolean | undefined>;
  submitted: boolean;
}

/** Gives the kind of a field that is set by keys, which `export` needs. */
export async function fill(task: Task, args: FillArgs): Promise<Verdict<SteppedKind | void>> {
  const field = await findField(task, args);
  if (field.value.stepped) {
    await fillStepped(task, args, field.value.stepped);
    if (args.submit && !task.stoppedByDialog) await act(task, () => pressEnter(task));
    return happened(field.value.stepped);
  }
  const actionBefore = task.session.actionLog.last;
  let attempt = await type(task, args, field, true);
  if (args.force) return happened();
  let found = await outcome(task, args, attempt);
  if (found && !isKept(args, attempt, found) && deservesSecondTry(args, attempt, found)) {
    attempt = await type(task, args, await findField(task, args), false);
    found = await outcome(task, args, attempt);
  }
  // A page that has opened a dialog cannot be asked, and stops the next command.
  if (!found && (task.stoppedByDialog || (await within(0, attempt.arrived)) === true)) return happened();
  const verdict = fillVerdict(task, args, attempt, found);
  if (verdict.is !== 'happened' || attempt.submitted || task.stoppedByDialog) return verdict;
  if (args.submit) await act(task, () => pressEnter(task));
  else if (found && !found.handedOver && !found.spread && !attempt.isEditor && task.session.current)
    watchFill(
      task,
      {
        undone: (later, followed) => undoneSince(later, args, attempt, followed),
        leftWork: await leftWork(task, ({ action }) => action === task.session.actionLog.last),
      },
      actionBefore,
    );
  return verdict;
}

async function undoneSince(task: Task, args: FillArgs, filled: Filled, followed: boolean): Promise<string | undefined> {
  const held = await lookAt(task, filled, args);
  const found = held?.gone ? await lookAtSuccessor(task, args, filled) : held;
  if (!found || found.touched || found.handedOver || isKept(args, filled, found)) return undefined;
  // A field that is computed from a later one changes too, but not back.
  const isReset = found.value === '' || found.value === filled.before.value;
  if (!isReset && followed) return undefined;
  return `The fill of ${args.target} was undone by the page, and the field ${describeHeld(args, filled, found)}.`;
}

function pressEnter(task: Task): Promise<void> {
  return rawInput(task, () => task.page.keyboard.press('Enter'));
}

/** Gives `undefined` once the field's document has gone. */
function lookAt(
  task: Task,
  { field, before }: Filled,
  { text }: FillArgs,
  begins = false,
): Promise<FieldAfter | undefined> {
  return unlessAborted(task.signal, field.call('fieldAfter', text, before.tags, begins).catch(ignore));
}

async function type(task: Task, args: FillArgs, field: Found<FieldBefore>, isFirst: boolean): Promise<Attempt> {
  const arrived = args.force
    ? Promise.resolve(undefined)
    : callIn(field.frame, 'untilTextArrives', field.value.normalForm ?? args.text).catch(ignore);
  const afterTyping = async (filled: Filled): Promise<Attempt> => {
    const atOnce = args.force ? Promise.resolve(undefined) : lookAt(task, filled, args, true).catch(ignore);
    const found = args.submit ? await atOnce : undefined;
    const submitted = Boolean(args.submit) && (!found || isKept(args, filled, found));
    if (submitted) await pressEnter(task);
    return { ...filled, atOnce, arrived, submitted };
  };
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
    const found = held?.gone ? await lookAtSuccessor(task, args, attempt) : held;
    // A field that has gone is judged by what it held last.
    if (!found) return tookIt ? atOnce : (held ?? atOnce);
    // A field may be emptied because the page has taken the text: as a tag, as a whole code, or by an Enter in it.
    const wasSent = found.value === '' && (atOnce?.spread || Boolean(attempt.sent));
    return { ...found, handedOver: Boolean(wasSent) || (found.handedOver && (tookIt || Boolean(args.slowly))) };
  };
  const isFine = (found?: FieldAfter): boolean => !found || found.handedOver || isKept(args, attempt, found);
  try {
    await waitForOwnEffects(task);
    const found = await look();
    if (isFine(found)) return found;
    await waitForPendingWork(task, { quiet: true, unless: async () => isFine(await look()) });
    return await look();
  } catch (error) {
    if (!task.stoppedByDialog && task.session.current) throw error;
    return atOnce;
  }
}

/** A page that renders anew puts another element in the field's place. */
async function lookAtSuccessor(
  task: Task,
  { target, text }: FillArgs,
  { before }: Filled,
): Promise<FieldAfter | undefined> {
  const found = await readIfThere(task, target, reading('fieldAfter', text, before.tags));
  return found?.gone ? undefined : found;
}

/** An editor may refuse a paste, and a field that rewrites its text a moment after the focus loses the selection. */
function deservesSecondTry({ text, slowly }: FillArgs, { before, isEditor }: Filled, found: FieldAfter): boolean {
  if (found.handedOver || found.gone) return false;
  if (isEditor) return !slowly && found.value === before.value;
  return found.value !== before.value && keptOldText(text, found.value, before.value);
}
