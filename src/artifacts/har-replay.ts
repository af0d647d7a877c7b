import { harEntries } from './har-files';

const MARKER = /\[secret:\w+\]|\[redacted\]/;

export interface Sent {
  method: string;
  url: string;
  body: string;
}

/** Each upload has a boundary of its own. Playwright compares the body only of a POST. */
function comparable({ method, body }: Sent): string {
  const boundary = /^--\S+(?=\r\n)/.exec(body)?.[0];
  return method !== 'POST' ? '' : boundary ? body.replaceAll(boundary, '') : body;
}

function keyOf(request: Sent): string {
  return `${request.method} ${request.url} ${comparable(request)}`;
}

/** Whether `live` is `recorded` with one value in the place of each marker. `spills` finds what is more than a value. */
function fits(recorded: string, live: string, spills: RegExp): boolean {
  const [first, ...rest] = recorded.split(MARKER);
  if (!live.startsWith(first!)) return false;
  let at = first!.length;
  for (const [index, literal] of rest.entries()) {
    const from = index === rest.length - 1 ? live.length - literal.length : live.indexOf(literal, at);
    if (from < at || !live.startsWith(literal, from) || spills.test(live.slice(at, from))) return false;
    at = from + literal.length;
  }
  return at === live.length;
}

function answers(recorded: Sent, live: Sent): boolean {
  if (recorded.method !== live.method || !fits(recorded.url, live.url, /[&?]/)) return false;
  const body = comparable(recorded);
  return body === '' || fits(body, comparable(live), /^\s*[{[]/.test(body) ? /(?<!\\)",/ : /&\w+=|\r\n/);
}

/** The requests of a HAR file in which a secret is hidden, so that none that a page sends is exactly like them. */
export class HiddenRequests {
  private readonly plain = new Set<string>();
  private readonly hidden = new Map<string, Sent>();
  private readonly paired = new Map<string, Sent>();

  get isEmpty(): boolean {
    return this.hidden.size === 0;
  }

  add(request: Sent): void {
    const key = keyOf(request);
    if (MARKER.test(key)) this.hidden.set(key, request);
    else this.plain.add(key);
  }

  /** Requests that differ only in a secret, as a wrong password and then the right one, are paired in their order. */
  find(live: Sent): Sent | undefined {
    const key = keyOf(live);
    if (this.plain.has(key)) return undefined;
    // The page may send back a marker that an answer gave it.
    const known = this.paired.get(key) ?? this.hidden.get(key.replace(/%5Bsecret%3A(\w+)%5D/gi, '[secret:$1]'));
    if (known) return known;
    const fitting = [...this.hidden.values()].filter((recorded) => answers(recorded, live));
    const used = new Set(this.paired.values());
    const chosen = fitting.find((recorded) => !used.has(recorded)) ?? fitting.at(-1);
    if (chosen) this.paired.set(key, chosen);
    return chosen;
  }
}

export async function readHiddenRequests(path: string): Promise<HiddenRequests> {
  const requests = new HiddenRequests();
  for await (const { request } of harEntries(path))
    requests.add({ method: request.method, url: request.url, body: request.postData?.text ?? '' });
  return requests;
}
