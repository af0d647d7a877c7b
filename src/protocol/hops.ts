export interface Hop {
  url: string;
  method: string;
  isDocument: boolean;
  /** A redirect has led here, in a browser that says so. */
  isLater?: boolean;
  headers: Record<string, string>;
  body?: string;
  /** The same for all hops of one request. */
  chain: string;
}

/** Headers to set, by their names. One without a value is removed. */
export type HeaderChanges = Record<string, string | undefined>;

export interface Header {
  name: string;
  value: string;
}

export interface Answer {
  status: number;
  headers: Header[];
  body: Buffer;
}

/** What becomes of one hop of a request. It fails as a blocked request does, or as when the network is down. */
export type Passage = { headers: HeaderChanges } | { answer: Answer } | { fails: 'BlockedByClient' | 'Failed' };

/** Pauses each hop of each request, until it is detached. */
export interface Gate {
  detach(): Promise<void>;
}

/** Gives nothing where there is no change. */
export function withChanges(sent: Record<string, string>, changes: HeaderChanges): Header[] | undefined {
  if (Object.keys(changes).length === 0) return undefined;
  const all = [...Object.entries(sent), ...Object.entries(changes)];
  const latest = new Map(all.map(([name, value]) => [name.toLowerCase(), { name, value }]));
  return [...latest.values()].flatMap(({ name, value }) => (value === undefined ? [] : { name, value }));
}
