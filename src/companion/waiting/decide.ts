// When an action is over, as a pure function of what has happened and of the clock.
import { LIMITS } from '../../protocol/limits';

/** A body of this size comes with its headers, or right after them. */
const SMALL_BODY = 64 * 1024;

export type RequestKind = 'document' | 'polling' | 'request';

export interface ResponseBody {
  length?: number;
  /** The browser does not end such a response until the page reads it. */
  mayStayUnread: boolean;
}

/** `Id` is whatever tells one request from another. */
export type ActivityEvent<Id> =
  | { type: 'request'; id: Id; kind: RequestKind }
  | { type: 'response'; id: Id; body: ResponseBody }
  | { type: 'ended'; id: Id }
  | { type: 'announced' | 'arrived'; what: string }
  | { type: 'committed' | 'loaded' | 'closed' }
  /** The page has run a whole frame, which began when `changes` had this value. */
  | { type: 'frame-passed'; changes: number };

interface OpenRequest {
  kind: RequestKind;
  answer?: { at: number; body: ResponseBody };
}

export interface ActivityState<Id> {
  requests: ReadonlyMap<Id, OpenRequest>;
  /** What the renderer has announced and Playwright has not yet reported, by when it was announced. */
  announced: ReadonlyMap<string, number>;
  committedAt: number;
  awaitsLoad: boolean;
  closed: boolean;
  /** Goes up with each event that could be followed by another. */
  changes: number;
  changesAtLastFrame?: number;
}

export interface Limits {
  actedAt: number;
  actionMs: number;
  navigationEndsAt: number;
}

export type Decision =
  { next: 'wait'; until: number } | { next: 'pass-frame' } | { next: 'done' } | { next: 'navigation-timed-out' };

export function noActivity<Id>(): ActivityState<Id> {
  return { requests: new Map(), announced: new Map(), committedAt: 0, awaitsLoad: false, closed: false, changes: 0 };
}

/** Gives the same state for an event that is of no concern. */
export function afterEvent<Id>(state: ActivityState<Id>, event: ActivityEvent<Id>, now: number): ActivityState<Id> {
  const changed = (parts: Partial<ActivityState<Id>>): ActivityState<Id> => ({
    ...state,
    ...parts,
    changes: state.changes + 1,
  });
  const { requests, announced } = state;
  switch (event.type) {
    case 'request':
      return changed({ requests: new Map(requests).set(event.id, { kind: event.kind }) });
    case 'response': {
      const open = requests.get(event.id);
      const answer = { at: now, body: event.body };
      return open ? changed({ requests: new Map(requests).set(event.id, { ...open, answer }) }) : state;
    }
    case 'ended':
      return requests.has(event.id) ? changed({ requests: without(requests, event.id) }) : state;
    case 'announced':
      return changed({ announced: new Map(announced).set(event.what, now) });
    case 'arrived':
      return announced.has(event.what) ? changed({ announced: without(announced, event.what) }) : state;
    case 'committed':
      return changed({ committedAt: now, awaitsLoad: true });
    case 'loaded':
      return changed({ awaitsLoad: false });
    case 'closed':
      return changed({ closed: true, requests: new Map() });
    case 'frame-passed':
      return { ...state, changesAtLastFrame: event.changes };
  }
}

function without<Key, Value>(map: ReadonlyMap<Key, Value>, key: Key): Map<Key, Value> {
  const copy = new Map(map);
  copy.delete(key);
  return copy;
}

/** An action is over when nothing holds it, and a whole frame has passed in which nothing new began. */
export function decide<Id>(state: ActivityState<Id>, limits: Limits, now: number): Decision {
  if (state.closed) return { next: 'done' };
  // A slow server's time is the navigation's, so a new document's requests count from when it arrived.
  const cap = Math.max(limits.actedAt, state.committedAt) + limits.actionMs;
  let until = state.awaitsLoad ? cap : -Infinity;
  for (const request of state.requests.values()) until = Math.max(until, heldUntil(request, cap, limits));
  for (const at of state.announced.values()) until = Math.max(until, Math.min(cap, at + LIMITS.announcementMs));
  if (until > now) return { next: 'wait', until };
  if (unanswered(state, 'document').length > 0) return { next: 'navigation-timed-out' };
  const { changes, changesAtLastFrame } = state;
  const over = changesAtLastFrame === changes || (changesAtLastFrame !== undefined && now >= cap);
  return { next: over ? 'done' : 'pass-frame' };
}

export function unanswered<Id>({ requests }: ActivityState<Id>, kind: RequestKind): Id[] {
  return [...requests].flatMap(([id, request]) => (request.kind === kind && !request.answer ? [id] : []));
}

function heldUntil({ kind, answer }: OpenRequest, cap: number, limits: Limits): number {
  if (kind === 'document') return answer ? cap : limits.navigationEndsAt;
  if (kind === 'polling') return Math.min(cap, limits.actedAt + LIMITS.pollingMs);
  return answer ? Math.min(cap, answer.at + bodyCap(answer.body)) : cap;
}

function bodyCap({ length, mayStayUnread }: ResponseBody): number {
  if (length === undefined) return LIMITS.openBodyMs;
  if (!mayStayUnread) return Infinity;
  return length <= SMALL_BODY ? LIMITS.unreadBodyMs : LIMITS.openBodyMs;
}
