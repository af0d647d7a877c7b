import { happened, type Verdict } from '../../../protocol/verdict';
import { isBetweenDocuments } from '../../playwright/errors';
import type { Task } from '../../session/task';
import { findOne, findToUse, type Found } from '../../targets/find';
import { onElement } from '../../targets/on-element';
import { reading } from '../../targets/survey';
import { actIfAble } from '../../waiting/settle';
import { clickDirectly } from '../pointer/direct-click';
import type { BoxState } from './box.page';
import { judgeOf } from './verdict';

interface BoxArgs {
  target: string;
  checked: boolean;
  force?: boolean;
}

type Box = Found<BoxState | undefined>;

export async function setChecked(task: Task, args: BoxArgs): Promise<Verdict<unknown>> {
  const { target, checked, force } = args;
  const [verb, read] = [checked ? 'check' : 'uncheck', reading('readBox')];
  let box = await findToUse(task, target, read);
  const judge = judgeOf(task, verb);
  const needsClick = (): boolean => box.value?.checked !== checked;
  const flip = async (): Promise<boolean> => {
    box = await findOne(task, target, read);
    if (!box.value) throw new Error('it is not a checkbox, a radio button or a switch');
    if (box.value.radio && needsClick() && !checked)
      throw new Error('it is a radio button. Check another one of its group');
    return !needsClick() || clickBox(task, box, force);
  };
  const flipOrExplain = async (): Promise<void> => {
    // With no place to click, Playwright's own attempt says what is in the way.
    if (!(await task.retry(flip, Boolean))) await box.locator.click(task.limits());
  };
  const isPlain = !force && box.value?.exposed && !box.value.disabled && (checked || !box.value.radio);
  if (needsClick() && !(isPlain && (await clickDirectly(task, verb, box.element))))
    await actIfAble(task, () => onElement(task, verb, box, flipOrExplain).then(needsClick));
  if (!needsClick() || force) return happened();
  const verdict = await judge({
    control: box,
    read,
    holds: (state) => state.checked !== 'mixed' && state.checked !== box.value!.checked,
    found: (state) =>
      `it was clicked, but the page left it ${state.checked === 'mixed' ? 'partly checked' : state.checked ? 'checked' : 'unchecked'}`,
    mayBeSlow: true,
  });
  // The page decides which way a partly checked box goes first.
  const wentOtherWay = verdict.is === 'happened' && verdict.value && verdict.value.checked !== checked;
  return wentOtherWay ? setChecked(task, args) : verdict;
}

/** Gives false if there is nowhere to click yet. */
async function clickBox(task: Task, { value: state, locator, element }: Box, force?: boolean): Promise<boolean> {
  if (state!.disabled && !force) return false;
  if (state!.exposed) return locator.click({ force, ...task.limits() }).then(() => true);
  try {
    const aim = await element.call('aimAtBox');
    if (aim)
      await aim.surface.withHandle((surface) => surface.click({ position: aim.position, force, ...task.limits() }));
    else if (force) await element.with({ asUser: true }).call('clickBoxByScript');
    return Boolean(aim ?? force);
  } catch (error) {
    if (isBetweenDocuments(error)) return false;
    throw error;
  }
}
