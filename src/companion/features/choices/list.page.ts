import { inertBecause } from '../../injected/modals';
import { coveredOnceFocused } from '../../injected/field-cover';
import { identityOf, type ControlState } from './control.page';
import { tidy, widgetOf } from './widget.page';

export interface Option {
  value: string;
  label: string;
}

export interface ListState extends ControlState {
  multiple: boolean;
  /** What keeps a person from reaching it. */
  barred?: string;
  /** The label of an option that was asked for, and that the list does not show to a person. */
  hidden?: string;
  chosen: Option[];
  /** For each option that was asked for, those that it may mean. */
  candidates: Option[][];
}

export function readList(
  target: Element,
  { values = [], index }: { values?: string[]; index?: number },
): ListState | undefined {
  const list = target.closest('select') ?? target.closest('label')?.control;
  if (!(list instanceof HTMLSelectElement) || widgetOf(list)) return undefined;
  const options = [...list.options];
  const plain = ({ value, label }: Option): Option => ({ value, label });
  const isHidden = (option: Element): boolean =>
    [option, option.closest('optgroup')].some((each) => each && getComputedStyle(each).display === 'none');
  const meantBy = (text: string): HTMLOptionElement[] => {
    const byValue = options.filter(({ value }) => value === text);
    const matches = byValue.length > 0 ? byValue : options.filter(({ label }) => tidy(label) === tidy(text));
    const enabled = matches.filter((option) => !option.matches(':disabled') && !isHidden(option));
    return (enabled.length > 0 ? enabled : matches.slice(0, 1)).filter(
      (option, at, all) => all.findIndex(({ value }) => value === option.value) === at,
    );
  };
  const candidates = index === undefined ? values.map(meantBy) : [options.slice(index, index + 1)];
  return {
    connected: list.isConnected,
    identity: identityOf(list),
    multiple: list.multiple,
    barred: candidates.length > 0 ? (inertBecause(list) ?? coveredOnceFocused(list)) : undefined,
    hidden: candidates.flat().find((option) => isHidden(option) && !option.selected)?.label,
    chosen: [...list.selectedOptions].map(plain),
    candidates: candidates.map((each) => each.map(plain)),
  };
}
