import { cannotTell, didNot, happened, type Verdict } from '../../../protocol/verdict';
import { Failure, ignore } from '../../../system/errors';
import type { Task } from '../../session/task';
import type { Found } from '../../targets/find';
import { reading } from '../../targets/survey';
import { abridges, isCalled, listsExactly, meantBy, standsFor, type Named } from './option-names';
import { judgeOf } from './verdict';
import { Widget, type State, type Wish } from './widget';

const shownBy = ({ typed, drawn }: State): string[] => (typed ? [...drawn, typed] : drawn);
const describe = (state: State): string =>
  shownBy(state)
    .map((text) => JSON.stringify(text))
    .join(', ') || 'no choice';

/** `select` on an ARIA combobox or listbox. */
export async function selectInWidget(
  task: Task,
  found: Found<State>,
  wishes: Wish[],
  force?: boolean,
): Promise<Verdict<unknown>> {
  const widget = new Widget(task, found, found.value, force);
  const judge = judgeOf(task, 'select in');
  await widget.waitUntilUsable();
  const before = widget.state;
  let chosen: Named[];
  try {
    chosen = await choose(widget, wishes);
  } catch (error) {
    await widget.leave().catch(ignore);
    throw error;
  }
  const atClick = widget.state;
  const several = atClick.several || wishes.length > 1;
  const others = [...widget.seen.values()].filter(({ label }) => !chosen.some((each) => each.label === label));
  const isOther = (text: string): boolean => others.some(({ label }) => label === text);
  const isNew = (text: string): boolean => !shownBy(before).includes(text) && text !== atClick.typed;
  const holds = (state: State): boolean => {
    if (several || state.standing) return listsExactly(state.drawn, chosen);
    // Text that was typed here says nothing while the list still waits for a choice.
    const texts = state.open && state.typed === atClick.typed ? state.drawn : shownBy(state);
    const fits = (text: string): boolean =>
      standsFor(text, chosen[0]!, others) || (isNew(text) && abridges(text, chosen[0]!, others));
    return [...texts, texts.join(' ')].some(fits) && !texts.some(isOther);
  };
  // The list of a single choice closes by itself, and Escape might take the choice back.
  if (several) await widget.close().catch(unlessGone);
  if (force) return happened();
  const verdict = await judge({
    control: { ...found, element: atClick.widget, value: atClick },
    read: reading('readWidget'),
    holds,
    found: (state) => `the option was clicked, but it shows ${describe(state)}`,
  });
  if (verdict.is !== 'did-not') {
    if (verdict.is === 'happened' && verdict.value?.open) await widget.close();
    return verdict;
  }

  // It may show a code or a count in place of the label. Then the marks in its list are the evidence.
  const after = await widget.look();
  const changed = shownBy(after).some(isNew);
  const wasMarked = !several && atClick.options.some((each) => each.chosen && each.label === chosen[0]!.label);
  const namesOther = (text: string): boolean => others.some((other) => standsFor(text, other, chosen));
  const isSummary = shownBy(after).length > 0 && !shownBy(after).some(namesOther);
  if (after.standing || !(several || (isSummary && (changed || wasMarked)))) {
    await widget.close();
    return verdict;
  }
  await widget.open();
  const { options } = await widget.lookAfterWork((state) => state.options.length > 0);
  await widget.close();
  const marked = options.filter((each) => each.chosen).map(({ label }) => label);
  if (listsExactly(marked, chosen)) return happened();
  if (marked.length > 0 || !changed) return didNot(Failure.from(verdict.error));
  const why = `The option was clicked, but ${found.target} shows ${describe(after)}, and its list marks no choice.`;
  return cannotTell(why, 'force');
}

/** The verdict deals with a widget that the last click took away. */
function unlessGone(error: unknown): void {
  if (!(error instanceof Failure) || !['not-actionable', 'dialog-open'].includes(error.code)) throw error;
}

/** Leaves the widget with these options and no others, and its state as it was at the last click. */
async function choose(widget: Widget, wishes: Wish[]): Promise<Named[]> {
  await widget.open();
  const { several, standing, search, options } = widget.state;
  if (wishes.length > 1 && !several && (standing || !search)) throw widget.refusal('it takes one value, not several');
  const isWished = (text: string): boolean =>
    wishes.some((wish) => wish === text || meantBy(String(wish), options).some((each) => isCalled(each, text)));
  if (several || wishes.length > 1) await removeTags(widget, isWished);

  const chosen: Named[] = [];
  for (const wish of new Set(wishes)) {
    const { drawn, typed, search: input } = await widget.look();
    // A list often leaves out what is chosen already, or would drop it at a second click.
    if (input && !typed && typeof wish === 'string' && drawn.includes(wish)) {
      chosen.push({ label: wish, aliases: [] });
      continue;
    }
    const option = await widget.reach(wish);
    chosen.push(option);
    if (!(widget.state.several && option.chosen)) await widget.pick(wish, option);
  }
  if (several) await unmarkOthers(widget, chosen);
  return chosen;
}

/** Backspace in the empty input removes the last tag. Some widgets first mark it, and remove it at the second press. */
async function removeTags(widget: Widget, isWished: (text: string) => boolean): Promise<void> {
  for (let misses = 0; misses < 2;) {
    const { drawn, search, focused } = widget.state;
    if (!search || search.text || !focused || drawn.every(isWished)) return;
    await widget.press('Backspace');
    const isFewer = (state: State): boolean => state.drawn.length < drawn.length;
    misses = isFewer(await widget.lookAfterWork(isFewer)) ? 0 : misses + 1;
  }
}

async function unmarkOthers(widget: Widget, chosen: Named[]): Promise<void> {
  const isChosen = (text: string): boolean => chosen.some((each) => isCalled(each, text));
  const state = await widget.look().catch(unlessGone);
  if (!state || listsExactly(state.drawn, chosen)) return;
  await widget.open();
  for (const { label } of widget.state.options.filter((each) => each.chosen && !isChosen(each.label))) {
    const option = await widget.reach(label);
    if (option.chosen && !option.disabled) await widget.pick(label, option);
  }
}
