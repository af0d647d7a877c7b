import { didNot, happened, type Verdict } from '../../../protocol/verdict';
import { Failure } from '../../../system/errors';
import type { Task } from '../../session/task';
import { countOf, findOne, findToUse, lastingLocator, readOne } from '../../targets/find';
import { reading } from '../../targets/survey';
import type { Styles } from './styles.page';
import { wholeText } from './whole-text';

type Targeted = { target: string };

export function getUrl(task: Task): Verdict<string> {
  return happened(task.page.url());
}

export async function getTitle(task: Task): Promise<Verdict<string>> {
  return happened(await task.tab.title());
}

export async function getText(task: Task, { target, drawn }: Targeted & { drawn?: boolean }): Promise<Verdict<string>> {
  const part = await readOne(task, target, reading('drawnText'));
  return drawn ? happened(part.text) : wholeText(task, target, part);
}

export async function getHtml(task: Task, { target }: Targeted): Promise<Verdict<string>> {
  return happened(await readOne(task, target, reading('innerHtml')));
}

export async function getStyles(
  task: Task,
  { target, properties }: Targeted & { properties: string[] },
): Promise<Verdict<Styles>> {
  return happened(await readOne(task, target, reading('computedStyles', properties)));
}

export async function getCount(task: Task, { target }: Targeted): Promise<Verdict<number>> {
  return happened(await countOf(task, target));
}

export async function getAttribute(
  task: Task,
  { target, name }: Targeted & { name: string },
): Promise<Verdict<string>> {
  const value = await readOne(task, target, reading('attributeOf', name));
  return value === null ? didNot(new Failure('not-found', `${target} has no attribute ${name}.`)) : happened(value);
}

export async function getBox(
  task: Task,
  { target }: Targeted,
): Promise<Verdict<Record<'x' | 'y' | 'width' | 'height', number>>> {
  const { locator } = await findOne(task, target);
  const box = await task.retry(() => locator.boundingBox(task.limits()), Boolean);
  return box ? happened(box) : didNot(new Failure('not-actionable', `${target} is not visible, so it has no box.`));
}

/** A locator for the element, which outlasts its ref. */
export async function stableLocator(task: Task, { target }: Targeted): Promise<Verdict<string>> {
  const { element, locator } = await findToUse(task, target);
  return happened(await lastingLocator(element, locator));
}
