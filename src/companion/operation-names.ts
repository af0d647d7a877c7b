import type { Verdict } from '../protocol/verdict';
import * as lifecycle from './features/lifecycle/lifecycle';
import * as logs from './features/logs/logs';
import * as tabs from './features/tabs/tabs';
import type * as operations from './operations';
import type { Task } from './session/task';

type Exported = typeof operations;
/** Only a function that ends in a verdict can be called. */
export type Operation = (task: Task, args: never) => Verdict<unknown> | Promise<Verdict<unknown>>;
export type OperationName = {
  [Name in keyof Exported]: Exported[Name] extends Operation ? Name : never;
}[keyof Exported];
export type Operations = Pick<Exported, OperationName>;

const ALSO_BESIDE_A_DIALOG: OperationName[] = [
  'getUrl',
  'checkDialog',
  'countDialogs',
  'takeAppErrors',
  'keepTab',
  'effects',
  'markEffects',
  'cookies',
  'pageCookies',
  'stopRecording',
  'recordedSteps',
  'nameTraceStep',
  'tracedTabs',
  'pageTools',
  'listRoutes',
];

/** These never run script in the page, so an open dialog does not stand in their way. */
export function worksBesideADialog(name: OperationName): boolean {
  if (name === 'beforeTool') return false;
  return [lifecycle, logs, tabs].some((family) => name in family) || ALSO_BESIDE_A_DIALOG.includes(name);
}
