import type { News, Question } from '../../../protocol/live-view';
import type { Connection, Parts, Patience } from './parts';

export function startViewer(
  patience: Patience,
  connect: (patience: Patience, say: (text: string, isLive: boolean) => void) => Connection,
  display: (parts: Parts) => (news: News) => Promise<void>,
  askPerson: (parts: Parts) => (question: Question | undefined) => void,
  ...forwarders: ((parts: Parts) => void)[]
): void {
  const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

  function say(text: string, isLive: boolean): void {
    byId('status').textContent = text;
    document.body.classList.toggle('troubled', !isLive);
  }

  const parts: Parts = {
    ...connect(patience, say),
    screen: byId('screen'),
    keys: byId('keys'),
    byId,
    modifiersOf: (event) => ({ alt: event.altKey, control: event.ctrlKey, meta: event.metaKey, shift: event.shiftKey }),
  };
  const [draw, ask] = [display(parts), askPerson(parts)];
  for (const forward of forwarders) forward(parts);

  function drawAll(news: News): Promise<void> {
    if (news.state) ask(news.state.question);
    return draw(news);
  }

  void parts
    .follow(drawAll)
    .catch((error: unknown) => `The view has failed: ${String(error)}. Reload it.`)
    .then((why) => {
      say(why, false);
      document.body.className = 'ended';
      for (const part of document.querySelectorAll<HTMLElement>('header, main')) part.inert = true;
    });
}
