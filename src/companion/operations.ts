import { accessibility } from './ops/accessibility';
import * as capture from './ops/capture';
import { check } from './ops/checks';
import { fill } from './ops/fill';
import * as lifecycle from './ops/lifecycle';
import * as logs from './ops/logs';
import { navigate } from './ops/navigation';
import { click, drag, drop, focus, hover, mouse, scroll, setChecked } from './ops/pointer';
import * as reading from './ops/reading';
import * as recordings from './ops/recordings';
import { callPageTool, evaluate, pageTools, runCode } from './ops/scripts';
import * as storage from './ops/storage';
import * as tabs from './ops/tabs';
import * as transfer from './ops/transfer';
import * as typing from './ops/typing';

/** These never run script in the page, so an open dialog does not stand in their way. */
const besideADialog = {
  ...lifecycle,
  ...logs,
  ...tabs,
  getUrl: reading.getUrl,
  cookies: storage.cookies,
  pageCookies: storage.pageCookies,
  stopRecording: recordings.stopRecording,
  pageTools,
  nothing: (): void => {},
};

/** All that the daemon can ask of the companion. The daemon imports only its type. */
export const operations = {
  ...capture,
  ...reading,
  ...recordings,
  ...storage,
  ...transfer,
  ...typing,
  ...besideADialog,
  accessibility,
  callPageTool,
  check,
  click,
  drag,
  drop,
  evaluate,
  fill,
  focus,
  hover,
  mouse,
  navigate,
  runCode,
  scroll,
  setChecked,
};

export type Operations = typeof operations;
export type OperationName = keyof Operations;

export function worksBesideADialog(name: OperationName): boolean {
  return name in besideADialog && name !== 'beforeTool';
}
