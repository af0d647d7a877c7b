// Sets a slider, a spin button or a date made of parts with the keys that a person would use.
import { LIMITS } from '../../../protocol/limits';
import { poll } from '../../../system/time';
import type { Task } from '../../session/task';
import { findOne, readIfThere, readOne } from '../../targets/find';
import { rawInput } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import { waitForOwnEffects } from '../../waiting/pending-work';
import { act } from '../../waiting/settle';
import { typeCharacter } from '../../session/keystrokes';
import { cannotFill, frameCoveredBecause } from './enter-text';
import { holds, isNear, numberIn, wantedOf } from './stepped-values';
import type { Part, SteppedKind, SteppedState } from './stepped.page';
import { watchFill } from './undone';
import type { FillArgs } from './verdict';

/** Each pair raises and lowers the value, or the other way round. The first takes large steps. */
const KEY_PAIRS = [
  ['PageUp', 'PageDown'],
  ['ArrowRight', 'ArrowLeft'],
  ['ArrowUp', 'ArrowDown'],
] as const;
/** Nearer than this many small steps, large ones are not tried. */
const FAR = 20;

async function stateOf(task: Task, target: string): Promise<SteppedState> {
  const state = await readOne(task, target, reading('steppedState'));
  if (!state) throw cannotFill(target, 'it has changed its form');
  return state;
}

/** One thumb or one part, which has the focus. */
class Dial {
  constructor(
    private readonly task: Task,
    private readonly args: FillArgs,
    private readonly kind: SteppedKind,
    private readonly at: number,
  ) {}

  async read(): Promise<Part> {
    return (await stateOf(this.task, this.args.target)).parts[this.at] ?? { text: '', takesTyping: false };
  }

  async focus(): Promise<void> {
    const { task, args, at } = this;
    const attempt = async (): Promise<string | undefined> => {
      const { frame, value } = await findOne(task, args.target, reading('focusPart', at, args.force));
      return value ?? (args.force ? undefined : await frameCoveredBecause(frame));
    };
    const obstacle = await task.retry(attempt, (why) => !why);
    if (obstacle) throw cannotFill(args.target, obstacle);
  }

  async set(wanted: string): Promise<void> {
    const isSet = (part: Part): boolean => holds(part, wanted, this.kind);
    let part = await this.read();
    await this.focus();
    if (wanted === '') {
      for (let left = part.text.length; left > 0 && !isSet(part); left--) part = await this.press('Backspace', part);
      return;
    }
    const number = numberIn(wanted);
    if (part.takesTyping || this.kind === 'parts') {
      // A part of a date takes a word, such as PM, by its first letter, and then passes the focus on.
      const keys = this.kind === 'parts' && number === undefined ? wanted.slice(0, 1) : wanted;
      if (this.kind !== 'parts') await rawInput(this.task, () => this.task.page.keyboard.press('ControlOrMeta+a'));
      for (const key of keys) await rawInput(this.task, () => typeCharacter(this.task, key));
      part = await this.until(isSet);
      if (isSet(part)) return;
      await this.focus();
    }
    if (number === undefined) await this.seek(isSet, part);
    else if (part.now !== undefined || !part.takesTyping) await this.stepTo(number, part);
  }

  private until(done: (part: Part) => boolean): Promise<Part> {
    return poll(() => this.read(), done, { until: performance.now() + LIMITS.keyEffectMs, signal: this.task.signal });
  }

  private async press(key: string, from: Part): Promise<Part> {
    await rawInput(this.task, () => this.task.page.keyboard.press(key));
    return this.until(({ now, text }) => now !== from.now || text !== from.text);
  }

  /** Learns from each key which way it goes and how far, and stops at the value or at the nearest step. */
  private async stepTo(wanted: number, start: Part): Promise<void> {
    let part = start;
    const gap = (): number => wanted - (part.now ?? numberIn(part.text) ?? 0);
    const walk = async ([up, down]: readonly [string, string], stopAt?: number): Promise<number> => {
      let [stride, turned] = [0, false];
      while (
        !isNear(gap(), 0) &&
        Math.abs(gap()) > stride / 2 &&
        (!stopAt || !stride || Math.abs(gap()) < stride * stopAt)
      ) {
        const before = gap();
        part = await this.press(before > 0 !== turned ? up : down, part);
        stride = Math.abs(gap() - before) || stride;
        if (Math.abs(gap()) < Math.abs(before) || (gap() !== before && gap() * before < 0)) continue;
        // At an end, a key that goes the wrong way does nothing.
        const atEnd = part.now === part.min || part.now === part.max;
        if (turned || (gap() === before && !atEnd)) break;
        turned = true;
      }
      return stride;
    };
    const [pages, ...arrows] = KEY_PAIRS;
    for (const pair of this.kind === 'slider' ? arrows : arrows.slice(1)) {
      const stride = await walk(pair, FAR);
      if (stride === 0) continue;
      if (Math.abs(gap()) < stride * FAR) return;
      await walk(pages);
      return void (await walk(pair));
    }
  }

  /** For a value that has a name, such as "Large": goes through all steps, up and then down. */
  private async seek(isSet: (part: Part) => boolean, start: Part): Promise<void> {
    let part = start;
    for (const key of this.kind === 'slider' ? KEY_PAIRS.slice(1).flat() : KEY_PAIRS[2]) {
      const seen = new Set<string>();
      while (!isSet(part) && seen.size < seen.add(`${part.now} ${part.text}`).size) part = await this.press(key, part);
    }
  }
}

export async function fillStepped(task: Task, args: FillArgs, kind: SteppedKind): Promise<void> {
  const { target, force } = args;
  const [before, actionBefore] = [await stateOf(task, target), task.session.actionLog.last];
  const wanted = wantedOf(kind, args.text, before);
  if ('refusal' in wanted) throw cannotFill(target, wanted.refusal);
  const wrongIn = ({ parts }: SteppedState, values = wanted): number[] =>
    values.flatMap((value, at) => (parts[at] && holds(parts[at], value, kind) ? [] : at));
  const setAll = async (values: string[]): Promise<void> => {
    // One part may limit another, as the month does the day, so what is still wrong gets a second turn.
    for (let turn = Math.min(values.length, 2); turn > 0; turn--)
      for (const at of wrongIn(await stateOf(task, target), values))
        await new Dial(task, args, kind, at).set(values[at]!);
  };
  const run = (values: string[]): Promise<void> =>
    act(task, () => task.limit(setAll(values), `Setting ${target} did not finish`), { typed: true });

  if (wrongIn(before).length === 0) await new Dial(task, args, kind, 0).focus();
  await run(wanted);
  if (force) return;
  await waitForOwnEffects(task);
  const shown = ({ value }: SteppedState): string => (args.secret ? 'something else' : JSON.stringify(value));
  const after = await stateOf(task, target);
  if (wrongIn(after).length === 0) {
    const undone = async (later: Task, followed: boolean): Promise<string | undefined> => {
      const state = followed ? undefined : await readIfThere(later, target, reading('steppedState'));
      if (!state || state.value !== before.value || wrongIn(state).length === 0) return undefined;
      return `The fill of ${target} was undone by the page, and the field holds ${shown(state)}.`;
    };
    return watchFill(task, { undone, leftWork: false }, actionBefore);
  }
  if (after.value === before.value)
    throw cannotFill(target, `its keys do not bring it to that value, and it still holds ${shown(after)}`);
  if (kind === 'parts') throw cannotFill(target, `its parts did not take the text, and it holds ${shown(after)}`);
  // A value that nobody asked for should not stay behind.
  await run(before.parts.map(({ now, text }) => String(now ?? text)));
  const left = shown(await stateOf(task, target));
  throw cannotFill(target, `its keys bring it to ${shown(after)} and no nearer. It now holds ${left}`);
}
