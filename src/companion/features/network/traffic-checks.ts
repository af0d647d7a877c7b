import type { Request } from 'playwright-core';
import { LIMITS } from '../../../protocol/limits';
import { cannotTell, happened, type Verdict } from '../../../protocol/verdict';
import { statusMatches, urlPattern } from '../../../syntax/url-pattern';
import { Failure, ignore } from '../../../system/errors';
import { matchWithin } from '../../../system/patterns';
import { TIMED_OUT, unlessAborted, within } from '../../../system/time';
import { exchangeOf, type Exchange, type Side } from '../../journal/traffic';
import type { Task } from '../../session/task';
import { refuseBlankTab } from '../checks/blank-tab';

/** A body may be a stream that never ends. */
const BODY_WAIT_MS = 500;
const MOST_SHOWN = 8;
const LONGEST_BODY_SHOWN = 10_000;

export interface TrafficQuery {
  glob: string;
  method?: string;
  status?: string;
  body?: string;
  count?: number;
  new?: boolean;
  not?: boolean;
  now?: boolean;
}

export interface SeenExchange extends Exchange {
  count: number;
  /** Why it does not count, if that is not plain to see. */
  remark?: string;
  body?: string;
}

export interface TrafficVerdict {
  passed: boolean;
  found: number;
  /** Requests whose answer is still to come, and may count. */
  open: number;
  /** Those whose body cannot be read. */
  unread: number;
  /** Those with such a URL, or the latest of all if there is none. */
  seen: SeenExchange[];
  urlSeen: boolean;
  notShown: number;
}

/** One look after another at the journal, each body being read once. */
class Search {
  /** A request that the last look found unanswered, and that is not one of the page's polls. */
  awaited?: Exchange;
  private readonly pattern: RegExp;
  private readonly bodies = new Map<Request, Promise<{ holds: boolean; start: string } | undefined>>();

  constructor(
    private readonly task: Task,
    private readonly side: Side,
    private readonly query: TrafficQuery,
  ) {
    this.pattern = urlPattern(query.glob);
  }

  async look(): Promise<Omit<TrafficVerdict, 'passed'>> {
    const { side, query } = this;
    const { traffic, requests } = this.task.session.journal;
    const tallies = this.withUrl(traffic.list(side, query.new));
    const fitting = sum(tallies.filter((each) => this.fits(each)));
    const kept = this.withUrl(requests.map(({ request }) => ({ ...exchangeOf(request), request, count: 1 }))).filter(
      ({ request }) => (!query.new || traffic.isNew(request)) && !traffic.isCopy(side, request),
    );
    const unanswered = side === 'response' ? kept.filter(({ status }) => status === undefined) : [];
    const open = unanswered.filter((each) => !each.request.failure() && this.hasMethod(each));
    this.awaited = open.find(({ request }) => !this.task.session.polling.knows(request));
    let [found, unread] = [fitting, 0];
    let seen: SeenExchange[] = tallies;
    if (query.body !== undefined) {
      const candidates = kept.filter((each) => this.fits(each) && !unanswered.includes(each));
      const read = await Promise.all(candidates.map(({ request }) => this.read(request)));
      found = read.filter((body) => body?.holds).length;
      const sockets = sum(tallies.filter((each) => this.fits(each) && /^wss?:/.test(each.url)));
      unread = Math.max(fitting - sockets - read.filter(Boolean).length, 0);
      const remark = 'its body is no longer kept, or has not ended';
      const withBodies = candidates.map((each, at) => ({
        ...each,
        ...(read[at] ? { body: read[at].start } : { remark }),
      }));
      if (withBodies.length > 0) seen = [...tallies.filter((each) => !this.fits(each)), ...withBodies];
    }
    seen = [
      ...seen,
      ...unanswered.map((each) => ({ ...each, remark: each.request.failure()?.errorText ?? 'no answer yet' })),
    ];
    if (seen.length === 0 && query.new)
      seen = this.withUrl(traffic.list(side)).map((each) => ({ ...each, remark: 'before the last action' }));
    const urlSeen = seen.length > 0;
    if (!urlSeen) seen = traffic.list(side, query.new);
    const shown = seen.slice(-MOST_SHOWN).map(({ method, url, status, count, remark, body }) => ({
      ...{ method, url, count, remark, body },
      status: side === 'response' ? status : undefined,
    }));
    return { found, open: query.now ? 0 : open.length, unread, urlSeen, seen: shown, notShown: sum(seen) - sum(shown) };
  }

  private withUrl<Entry extends Exchange>(entries: Entry[]): Entry[] {
    return matchWithin(this.task.until('action') - performance.now(), [this.query.glob], () =>
      entries.filter(({ url }) => this.pattern.test(url)),
    );
  }

  private hasMethod({ method }: Exchange): boolean {
    return this.query.method === undefined || method.toUpperCase() === this.query.method.toUpperCase();
  }

  private fits(exchange: Exchange): boolean {
    const { status } = this.query;
    return this.hasMethod(exchange) && (status === undefined || statusMatches(exchange.status ?? null, status));
  }

  private async read(request: Request): Promise<{ holds: boolean; start: string } | undefined> {
    if (!this.bodies.has(request)) {
      const judged = this.bodyOf(request).then((bytes) => ({
        holds: bytes.includes(this.query.body!),
        start: bytes.toString('utf8', 0, LONGEST_BODY_SHOWN),
      }));
      this.bodies.set(request, judged.catch(ignore));
    }
    const body = await within(BODY_WAIT_MS, unlessAborted(this.task.signal, this.bodies.get(request)!));
    return body === TIMED_OUT ? undefined : body;
  }

  private async bodyOf(request: Request): Promise<Buffer> {
    if (this.side === 'response') return request.redirectedTo() ? Buffer.alloc(0) : request.existingResponse()!.body();
    const sent = request.postDataBuffer();
    // The browser does not hand over a body that is made of files.
    if (!sent && request.headers()['content-type']?.startsWith('multipart/')) throw new Error('The body is not kept.');
    return sent ?? Buffer.alloc(0);
  }
}

function sum(entries: { count: number }[]): number {
  return entries.reduce((total, { count }) => total + count, 0);
}

export async function checkTraffic(
  task: Task,
  { side, query }: { side: Side; query: TrafficQuery },
): Promise<Verdict<TrafficVerdict>> {
  await refuseBlankTab(task, 'session');
  const search = new Search(task, side, query);
  const exactly = query.not ? 0 : query.count;
  const passes = ({ found, open, unread }: Omit<TrafficVerdict, 'passed'>): boolean =>
    exactly === undefined ? found > 0 : found === exactly && open + unread === 0;
  let looks = 0;
  let last = await task.retry(
    () => (looks++, search.look()),
    // What was sent stays sent, so too many is final.
    (seen) => passes(seen) || seen.found > (exactly ?? Infinity),
  );
  if (passes(last) && query.count !== undefined && looks > 1 && !query.now) {
    await task.pause(LIMITS.stableMs);
    last = await search.look();
  }
  // A page that polls always has a request open, so having had no response in all this time satisfies --not.
  const outwaited = query.not === true && last.open > 0 && passes({ ...last, open: 0 });
  if (!task.session.journal.traffic.isWhole(side, query.new)) {
    const forgotten = `Only the latest 10,000 different ${side}s are remembered, so older ones cannot be counted.`;
    const next = query.new ? '' : ' --new counts those since the last action.';
    if (exactly !== undefined && (passes(last) || outwaited)) throw new Failure('tool-error', forgotten + next);
    if (!passes(last)) task.note(forgotten);
  }
  if (exactly !== undefined && (passes(last) || outwaited)) {
    const asked = `\`expect ${side} ${query.not ? '--not' : '--count'}\``;
    task.session.journal.unseenWorkers.refuse(query.new ? 'action' : 'ever', asked);
  }
  if (outwaited && search.awaited) {
    const { method, url } = search.awaited;
    return cannotTell(`${method} ${url} still has no answer, and the one to come may match.`, 'now');
  }
  return happened({ ...last, passed: passes(last) || outwaited });
}
