import type { Gesture, News } from '../../../protocol/live-view';
import type { Connection, Patience } from './parts';

/** Sends gestures in order, one request at a time, and asks for news only when the last is drawn. What fails is tried again. */
export function connect({ silenceMs, resendMs }: Patience, say: (text: string, isLive: boolean) => void): Connection {
  const RETRY_MS = 400;
  const DOUBT_MS = 2500;
  const base = `/${location.pathname.split('/')[1]}`;
  const viewer = crypto.randomUUID();
  const unsent: Gesture[] = [];
  const failingSince = new Map<string, number>();
  let [batch, sending, ended, wasLive] = [0, false, false, false];
  /** What the person must still be told when the connection is back. */
  let loss = '';

  function report(): void {
    if (ended) return;
    if (failingSince.size === 0) return say(loss || 'Live again, after a lost connection.', !loss);
    const isLong = performance.now() - Math.min(...failingSince.values()) > DOUBT_MS;
    say(`${isLong ? 'The view has ended, or cannot be reached.' : 'The connection was lost.'} Reconnecting…`, false);
  }

  /** Gives nothing, after a pause, if the request is worth another try. A 5xx can only come from a proxy on the way. */
  async function attempt(kind: string, query: string, init: RequestInit): Promise<[number, string] | undefined> {
    try {
      const response = await fetch(`${base}/${kind}?${query}`, init);
      const text = await response.text();
      if (response.status >= 500) throw new Error(text);
      if (failingSince.delete(kind)) report();
      return [response.status, text];
    } catch {
      failingSince.set(kind, failingSince.get(kind) ?? performance.now());
      report();
      return new Promise((again) => setTimeout(again, RETRY_MS));
    }
  }

  async function post(kind: string, query: string, body: BodyInit): Promise<string | undefined> {
    while (!ended && performance.now() - (failingSince.get(kind) ?? Infinity) < resendMs) {
      const signal = body instanceof File ? null : AbortSignal.timeout(silenceMs);
      const answer = await attempt(kind, query, { method: 'POST', body, signal });
      if (answer) return answer[0] === 200 ? undefined : answer[1];
    }
    failingSince.delete(kind);
    unsent.length = 0;
    return 'The connection was lost for too long, and what you did meanwhile may not have reached the page.';
  }

  async function flush(): Promise<void> {
    sending = true;
    while (unsent.length > 0) {
      // A text goes alone, so that one that is too long takes no keys with it.
      const text = unsent.findIndex(({ type }) => type === 'text');
      const gestures = unsent.splice(0, text < 0 ? unsent.length : text || 1);
      const refusal = await post('gestures', `viewer=${viewer}&batch=${++batch}`, JSON.stringify(gestures));
      const isRedone = loss && gestures.some((each) => !('motion' in each) || each.motion === 'down');
      if (refusal || isRedone) loss = refusal ?? '';
      if (refusal) report();
      else if (isRedone) say('Live.', true);
    }
    sending = false;
  }

  return {
    send(gesture) {
      const last = unsent.at(-1);
      const isMove = (each?: Gesture): boolean => each?.type === 'mouse' && each.motion === 'move';
      if (isMove(last) && isMove(gesture)) unsent.pop();
      if (last?.type === 'wheel' && gesture.type === 'wheel')
        Object.assign(last, { dx: last.dx + gesture.dx, dy: last.dy + gesture.dy });
      else unsent.push(gesture);
      if (!sending) void flush();
    },

    sendFile: (question, name, file) => post('file', `question=${question}&name=${encodeURIComponent(name)}`, file),

    async follow(draw) {
      for (let version = 0; ;) {
        // A tab that nobody looks at asks for nothing, and the screencast stops.
        if (document.hidden)
          await new Promise((shown) => document.addEventListener('visibilitychange', shown, { once: true }));
        // After a failure it asks for all there is, which is answered at once.
        const after = failingSince.has('news') ? -1 : version;
        const answer = await attempt('news', `after=${after}`, { signal: AbortSignal.timeout(silenceMs) });
        if (!answer) continue;
        const news = answer[0] === 200 ? (JSON.parse(answer[1]) as News) : undefined;
        ended = !news || news.ended !== undefined;
        if (!news || ended)
          return news?.ended ?? 'The view has ended. `browsecli show` prints the address of a new one.';
        await draw(news);
        if (!wasLive) say('Live. Click the page, then type or paste.', (wasLive = true));
        version = news.version;
      }
    },
  };
}
