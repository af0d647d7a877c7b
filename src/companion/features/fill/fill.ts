import type { ElementHandle } from 'playwright-core';
import { ignore } from '../../../system/errors';
import { unlessAborted } from '../../../system/time';
import type { FieldAfter } from './fields.page';
import type { Task } from '../../session/task';
import { fillDirectly, leftPageAtRest } from './direct-fill';
import { cannotFill, enterText, findField, type Typing } from './enter-text';
import { lookAtField, type Filled } from './field-value';
import { isReformatted, isRespaced, keptOldText } from './same-meaning';
import { matchesOf, reading, total } from '../../targets/find';
import { rawInput } from '../../targets/on-element';
import type { Activity } from '../../waiting/activity';
import { leftWork, waitForPendingWork, waitForOwnEffects } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';

const MOST_SHOWN = 200;

export interface FillArgs extends Typing {
  secret?: boolean;
  submit?: boolean;
}

interface Attempt extends Filled {
  /** The field straight after the typing, which is all there is to judge if the page then takes it away. */
  atOnce: Promise<FieldAfter | undefined>;
  submitted: boolean;
}

export async function fill(task: Task, args: FillArgs): Promise<void> {
  const handles: ElementHandle[] = [];
  try {
    let attempt = await type(task, args, handles, true);
    if (args.force) return;
    let found = await outcome(task, args, attempt);
    if (found && !isKept(args, attempt, found) && deservesSecondTry(args, attempt, found)) {
      attempt = await type(task, args, handles, false);
      found = await outcome(task, args, attempt);
    }
    if (found) report(task, args, attempt, found);
    if (args.submit && !attempt.submitted && !task.stoppedByDialog) await act(task, () => pressEnter(task));
  } finally {
    for (const handle of handles) handle.dispose().catch(ignore);
  }
}

function pressEnter(task: Task): Promise<void> {
  return rawInput(task, () => task.page.keyboard.press('Enter'));
}

async function type(task: Task, args: FillArgs, handles: ElementHandle[], isFirst: boolean): Promise<Attempt> {
  const afterTyping = async (filled: Filled): Promise<Attempt> => {
    const atOnce = args.force ? Promise.resolve(undefined) : unlessAborted(task.signal, filled.look()).catch(ignore);
    const found = args.submit ? await atOnce : undefined;
    const submitted = Boolean(args.submit) && (!found || isKept(args, filled, found));
    if (submitted) await pressEnter(task);
    return { ...filled, atOnce, submitted };
  };
  let needsSettling = false;
  const directly = async (activity: Activity): Promise<Attempt | undefined> => {
    const filled = await fillDirectly(task, args.target, args.text);
    if (!filled) return undefined;
    const attempt = await afterTyping(filled);
    needsSettling = attempt.submitted || !(await leftPageAtRest(task).catch(ignore)) || activity.state.changes > 0;
    return attempt;
  };
  const direct = args.slowly
    ? undefined
    : await act(task, directly, { typed: true, input: true, acted: () => needsSettling });
  if (direct) return direct;
  const field = await findField(task, args);
  const enter = async (): Promise<Attempt> => afterTyping(await enterText(task, args, field, { handles, isFirst }));
  return act(task, enter, { typed: true });
}

/** The field once the page has had its say. After Enter, that is no longer about the typing. */
async function outcome(task: Task, args: FillArgs, attempt: Attempt): Promise<FieldAfter | undefined> {
  const atOnce = await attempt.atOnce;
  if (attempt.submitted || task.stoppedByDialog) return atOnce;
  const tookIt = atOnce !== undefined && isKept(args, attempt, atOnce);
  const look = async (): Promise<FieldAfter | undefined> => {
    const held = await unlessAborted(task.signal, attempt.look());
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
  const matches = await unlessAborted(task.signal, matchesOf(task, target, reading(target, lookAtField, text)));
  const found = total(matches) === 1 ? matches[0]!.value : undefined;
  return found?.gone ? undefined : found;
}

function isExact({ text }: FillArgs, { before }: Filled, { value, spread }: FieldAfter): boolean {
  return spread || value === (before.normalForm ?? text.replace(/\r\n?/g, '\n'));
}

function isKept(args: FillArgs, filled: Filled, found: FieldAfter): boolean {
  if (isExact(args, filled, found)) return true;
  if (filled.before.normalForm !== undefined) return false;
  if (filled.isEditor) return isRespaced(args.text, found.value);
  return isReformatted(args.text, found.value, filled.before.value);
}

/** An editor may refuse a paste, and a field that rewrites its text a moment after the focus loses the selection. */
function deservesSecondTry({ text, slowly }: FillArgs, { before, isEditor }: Filled, found: FieldAfter): boolean {
  if (found.handedOver) return false;
  if (isEditor) return !slowly && found.value === before.value;
  return found.value !== before.value && keptOldText(text, found.value, before.value);
}

function report(task: Task, args: FillArgs, filled: Filled, found: FieldAfter): void {
  if (isExact(args, filled, found)) return;
  const { value } = found;
  const hidden = filled.before.password || args.secret;
  const shown =
    JSON.stringify(value.slice(0, MOST_SHOWN)) +
    (value.length > MOST_SHOWN ? ` and ${value.length - MOST_SHOWN} more characters` : '');
  if (isKept(args, filled, found) || found.handedOver)
    return task.note(hidden ? 'The page changed the text in the field.' : `The field now holds ${shown}.`);
  const holds = value === '' ? 'is empty' : hidden ? 'holds something else' : `holds ${shown}`;
  const advice = value === '' && !args.slowly ? 'as in a tag input, add --slowly or --force' : 'add --force';
  throw cannotFill(
    args.target,
    `the page did not keep the text, and the field ${holds}. If it is meant not to, ${advice}`,
  );
}
