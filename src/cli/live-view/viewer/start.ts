import type { Gesture, News } from '../../../protocol/live-view';
import type { Parts } from './parts';

type Display = (parts: Parts) => (news: News) => Promise<void>;

/** Asks for news only when it has drawn the last, and sends gestures in order, one request at a time. */
export function startViewer(display: Display, ...forwarders: ((parts: Parts) => void)[]): void {
  const base = `/${location.pathname.split('/')[1]}`;
  const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;
  const say = (text: string): void => void (byId('status').textContent = text);
  const unsent: Gesture[] = [];
  let sending = false;

  async function flush(): Promise<void> {
    sending = true;
    while (unsent.length > 0) {
      const body = JSON.stringify(unsent.splice(0));
      const response = await fetch(`${base}/gestures`, { method: 'POST', body }).catch(() => undefined);
      if (response && !response.ok) say(await response.text());
    }
    sending = false;
  }

  function send(gesture: Gesture): void {
    const last = unsent.at(-1);
    const isMove = (each?: Gesture): boolean => each?.type === 'mouse' && each.motion === 'move';
    if (isMove(last) && isMove(gesture)) unsent.pop();
    if (last?.type === 'wheel' && gesture.type === 'wheel')
      Object.assign(last, { dx: last.dx + gesture.dx, dy: last.dy + gesture.dy });
    else unsent.push(gesture);
    if (!sending) void flush();
  }

  const parts: Parts = {
    screen: byId('screen'),
    keys: byId('keys'),
    byId,
    send,
    modifiersOf: (event) => ({ alt: event.altKey, control: event.ctrlKey, meta: event.metaKey, shift: event.shiftKey }),
  };
  const draw = display(parts);
  for (const forward of forwarders) forward(parts);

  async function follow(): Promise<string> {
    for (let version = 0; ;) {
      // A tab that nobody looks at asks for nothing, and the screencast stops.
      if (document.hidden)
        await new Promise((shown) => document.addEventListener('visibilitychange', shown, { once: true }));
      const news = (await (await fetch(`${base}/news?after=${version}`)).json()) as News;
      if (news.ended) return news.ended;
      await draw(news);
      if (version === 0) say('Live. Click the page, then type or paste.');
      version = news.version;
    }
  }

  void follow()
    .catch(() => 'The view has ended. `browsecli show` prints the address of a new one.')
    .then((why) => {
      say(why);
      document.body.className = 'ended';
      for (const part of document.querySelectorAll<HTMLElement>('header, main, #dialog')) part.inert = true;
    });
}
