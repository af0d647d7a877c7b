import { sendsOnLeaving } from '../../injected/page-script/ask';

/** Keeps the document from asking, storing or sending as it is left, and gives whether that is sure. */
export function silenceDocument(): boolean {
  // This drops its listeners, but not what it has given to `fetchLater`.
  document.open();
  return !sendsOnLeaving();
}

export function forgetWindowName(): void {
  window.name = '';
}
