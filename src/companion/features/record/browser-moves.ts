// What a person does with the browser around the page: its address bar, its history buttons and its dialogs.
import type { CDPSession } from 'playwright-core';
import type { RecordedStep } from '../../../protocol/recorded';
import { ignore } from '../../../system/errors';

export interface MoveListener {
  moved(step: RecordedStep): void;
  answered(accepted: boolean, prompt?: { message: string; text: string }): void;
  /** Whether the person has only just used the page, whose script may then be what goes back. */
  hasJustActed(): boolean;
}

/** Gives the function that ends it. */
export async function watchBrowserMoves(cdp: CDPSession, listener: MoveListener): Promise<() => void> {
  const mainFrame = (await cdp.send('Target.getTargetInfo').catch(ignore))?.targetInfo.targetId;
  let started: { url: string; navigationType: string; byScript: boolean } | undefined;
  let requested: string | undefined;
  let prompt: string | undefined;

  function onArrival(frameId: string): void {
    if (frameId !== mainFrame) return;
    const move = started?.url === requested ? undefined : started;
    started = requested = undefined;
    if (!move || move.byScript) return;
    // Going back is written as its address, since a run of the flow may have another history.
    const isReload = move.navigationType.startsWith('reload');
    listener.moved(isReload ? { command: 'reload', args: {} } : { command: 'navigate', args: { url: move.url } });
  }

  const onRequest = (event: { frameId: string; url: string; disposition: string }): void => {
    if (event.frameId === mainFrame && event.disposition === 'currentTab') requested = event.url;
  };
  const onStart = ({
    frameId,
    url,
    navigationType,
  }: {
    frameId: string;
    url: string;
    navigationType: string;
  }): void => {
    const byScript = /history|restore/i.test(navigationType) && listener.hasJustActed();
    if (frameId === mainFrame) started = { url, navigationType, byScript };
  };
  const onDocument = ({ frame }: { frame: { id: string } }): void => onArrival(frame.id);
  const onSameDocument = ({ frameId, navigationType }: { frameId: string; navigationType: string }): void => {
    // The old document may still call `pushState` while the next one is on its way.
    if (navigationType === 'historyApi' && started && !/same/i.test(started.navigationType)) return;
    onArrival(frameId);
  };
  const onDialog = ({ type, message }: { type: string; message: string }): void =>
    void (prompt = type === 'prompt' ? message : undefined);
  const onAnswer = ({ result, userInput }: { result: boolean; userInput: string }): void =>
    listener.answered(result, prompt === undefined ? undefined : { message: prompt, text: userInput });

  const listen = (how: 'on' | 'off'): void => {
    cdp[how]('Page.frameRequestedNavigation', onRequest);
    cdp[how]('Page.frameStartedNavigating', onStart);
    cdp[how]('Page.frameNavigated', onDocument);
    cdp[how]('Page.navigatedWithinDocument', onSameDocument);
    cdp[how]('Page.javascriptDialogOpening', onDialog);
    cdp[how]('Page.javascriptDialogClosed', onAnswer);
  };
  listen('on');
  return () => listen('off');
}
