import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { isObject } from '../system/text-file';
import { bodySecrets, cookieSecrets, elementSecrets, headerSecrets, urlSecrets, type Pair } from './credentials';
import { entrySecrets, hiddenCookie, hiddenHeader, hiddenUrl, hideInEntry, type HarEntry } from './har-entry';
import { hideInBody } from './hide-body';
import { markerOf, type Secrets } from './secrets';

/** Text, an element, or a reference to a node of an earlier snapshot. */
type DomNode = string | [tag: string, attributes?: Attributes, ...children: DomNode[]] | [number[]];
type Attributes = Record<string, string>;

export interface TraceEvent {
  type: string;
  callId?: string;
  parentId?: string;
  method?: string;
  title?: string;
  params?: Record<string, unknown>;
  snapshot?: unknown;
  [field: string]: unknown;
}

interface FrameSnapshot {
  callId: string;
  phase: string;
  frameUrl: string;
  html: DomNode;
  resourceOverrides: { url: string }[];
}

const LIVE_VALUE = '__playwright_value_';
/** The fields of an event that hold text. The others are ids, times and kinds, by which the viewer finds its way. */
const TEXT_FIELDS = ['title', 'params', 'message', 'result', 'error', 'text', 'args', 'location', 'options'];
const ID_FIELD = /^(pageId|frameId|openerPageId|file|sha1)$/;
const KEY_CALL = /^keyboard(Press|Down|Up|Type|InsertText)$/;
const KEY = markerOf('KEY');

function visitElements(node: DomNode, visit: (element: [string, Attributes, ...DomNode[]]) => void): void {
  for (const left = [node]; left.length > 0;) {
    const each = left.pop()!;
    if (typeof each === 'string' || typeof each[0] !== 'string' || each.length < 2) continue;
    visit(each as [string, Attributes]);
    for (let at = 2; at < each.length; at++) left.push(each[at] as DomNode);
  }
}

function isPair(value: unknown): value is Pair {
  return isObject(value) && typeof value.name === 'string' && typeof value.value === 'string';
}

function isPasswordField(attributes: Attributes): boolean {
  return attributes.type?.toLowerCase() === 'password';
}

/** First `learn`s from all events of a trace what is secret, and then `hide`s that in each. */
export class TraceSecrets {
  /** New names for the bodies of requests. Their own is a hash, against which a password could be guessed. */
  readonly sentBodies = new Map<string, string>();
  /** The files that list a WebSocket's frames, one to a line. */
  readonly frameLists = new Set<string | undefined>();
  private readonly keys = new Map<string, { character: string; group?: string }>();
  /** The calls that typed a piece of a secret, and the steps that they belong to. */
  private readonly secretCalls = new Set<string | undefined>();
  private readonly passwords = new Set<string>();
  private secrets: Secrets;

  constructor(private readonly known: Secrets) {
    this.secrets = known;
  }

  learn(event: TraceEvent): void {
    const { type, callId, method = '', params, parentId } = event;
    if (type === 'frame-snapshot') return this.learnFromPage(event.snapshot as FrameSnapshot);
    if (type === 'resource-snapshot') {
      const entry = event.snapshot as HarEntry;
      if (entry._resourceType === 'websocket') this.frameLists.add(entry.response.content._file);
      const file = entry.request.postData?._file;
      if (file) this.sentBodies.set(file, `resources/${randomUUID()}${extname(file)}`);
      return this.known.overhear(entrySecrets(entry));
    }
    if (type === 'before' && KEY_CALL.test(method)) {
      const key = String(params?.key ?? params?.text).replace(/^Shift\+(?=.)/, '');
      if ([...key].length === 1 || /^(Key.|Digit.|Space)$/.test(key))
        this.keys.set(callId!, { character: method === 'keyboardUp' ? '' : key, group: parentId });
    }
    for (const field of TEXT_FIELDS) this.learnFromData(event[field], field);
  }

  /** Ends the learning, and gives all that is secret. */
  conclude(): Secrets {
    // Typing leaves each beginning of a password in a snapshot, and "pass" is no secret.
    const sorted = [...this.passwords].sort();
    const whole = sorted.filter((value, at) => !sorted[at + 1]?.startsWith(value));
    this.known.overhear(whole.map((value) => ['PASSWORD', value]));
    this.secrets = this.known.forFiles();
    const keys = [...this.keys];
    const places = keys.flatMap(([callId, { character }]) => character.split('').map(() => callId));
    for (const { from, to } of this.secrets.find(keys.map(([, { character }]) => character).join('')))
      for (const callId of places.slice(from, to)) this.secretCalls.add(callId);
    for (const [at, [callId, { character, group }]] of keys.entries()) {
      if (character === '' && this.secretCalls.has(keys[at - 1]?.[0])) this.secretCalls.add(callId);
      if (group && this.secretCalls.has(callId)) this.secretCalls.add(group);
    }
    return this.secrets;
  }

  hide(event: TraceEvent): void {
    if (event.type === 'frame-snapshot') return this.hideInPage(event.snapshot as FrameSnapshot);
    if (event.type === 'resource-snapshot') {
      const entry = event.snapshot as HarEntry;
      for (const body of [entry.request.postData, entry.response.content])
        if (body?._file) body._file = this.sentBodies.get(body._file) ?? body._file;
      return hideInEntry(entry, this.secrets);
    }
    for (const field of TEXT_FIELDS) if (field in event) event[field] = this.hiddenData(event[field], field);
    if (!this.secretCalls.has(event.callId)) return;
    for (const field of ['key', 'text']) if (event.params?.[field]) event.params[field] = KEY;
    event.title &&= event.title.replace(/(: (?:press|keydown|keyup|keyboard \w+) )(?!.*\[secret:).*/, `$1${KEY}`);
    if (typeof event.message === 'string') event.message = event.message.replace(/".*"/, KEY);
  }

  private learnFromPage({ html, callId, phase, frameUrl }: FrameSnapshot): void {
    this.known.overhear(urlSecrets(frameUrl));
    visitElements(html, ([tag, attributes]) => {
      if (tag !== 'INPUT' && tag !== 'META') return;
      const { value, [LIVE_VALUE]: live } = attributes;
      if (!isPasswordField(attributes))
        return this.known.overhear(attributes.type === 'hidden' || tag === 'META' ? elementSecrets(attributes) : []);
      for (const each of [value, live]) if (each) this.passwords.add(each);
      // A snapshot holds only what has changed.
      if (live && phase === 'after' && this.keys.has(callId)) this.secretCalls.add(callId);
    });
  }

  private learnFromData(value: unknown, field: string): void {
    if (typeof value === 'string') return this.known.overhear(field === 'expression' ? [] : bodySecrets(value));
    if (isPair(value)) this.known.overhear(field === 'cookies' ? cookieSecrets(value) : headerSecrets(value));
    if (typeof value !== 'object' || value === null) return;
    for (const [key, item] of Object.entries(value)) this.learnFromData(item, Array.isArray(value) ? field : key);
  }

  private hiddenData(value: unknown, field: string): unknown {
    const { secrets } = this;
    if (typeof value === 'string') {
      if (ID_FIELD.test(field)) return value;
      if (field === 'password') return markerOf(secrets.nameOf(value) ?? 'PASSWORD');
      return field === 'url' ? hiddenUrl(value, secrets) : secrets.redact(value);
    }
    if (Array.isArray(value)) return value.map((item) => this.hiddenData(item, field));
    if (isPair(value) && field === 'cookies') return { ...value, value: hiddenCookie(value, false, secrets) };
    if (isPair(value) && /headers$/i.test(field)) return { ...value, value: hiddenHeader(value, secrets) };
    if (!isObject(value)) return value;
    // Only the keys of a logged object are the page's own.
    const keyOf = (key: string): string => (field === 'value' && key.length > 5 ? secrets.redact(key) : key);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [keyOf(key), this.hiddenData(item, key)]));
  }

  private hideInPage(snapshot: FrameSnapshot): void {
    const { secrets } = this;
    const beingTyped = this.secretCalls.has(snapshot.callId) ? secrets.values : [];
    snapshot.frameUrl = hiddenUrl(snapshot.frameUrl, secrets);
    for (const override of snapshot.resourceOverrides) override.url = hiddenUrl(override.url, secrets);
    visitElements(snapshot.html, (element) => {
      const [tag, attributes] = element;
      for (const [name, value] of Object.entries(attributes)) {
        const isValue = value !== '' && (name === 'value' || name === LIVE_VALUE);
        if (isValue && (isPasswordField(attributes) || beingTyped.some((secret) => secret.includes(value))))
          attributes[name] = markerOf(secrets.nameOf(value) ?? 'PASSWORD');
        else if (name === 'href' || name === 'src') attributes[name] = hiddenUrl(value, secrets);
        else if (name !== 'type' && typeof value === 'string') attributes[name] = secrets.redact(value);
      }
      for (let at = 2; at < element.length; at++) {
        const child = element[at];
        if (typeof child === 'string')
          element[at] = tag === 'STYLE' ? hideInBody(child, 'code', secrets) : secrets.redact(child);
      }
    });
  }
}
