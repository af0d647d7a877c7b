import { hideInLog } from '../../artifacts/log-secrets';
import { flag, unrecorded } from '../../commands/params';
import type { Args, CommandSpec, Trait } from '../../commands/spec';
import { hasFailed, wasCancelled, type EffectLists, type Effects } from '../../protocol/effects';
import { joinLines, NOTHING, oneLine, type Output } from '../../protocol/outcome';
import { refOf } from '../../syntax/target';
import { changedLines } from '../../syntax/tree-diff';
import { Failure, ignore } from '../../system/errors';
import type { BrowserScope } from './scope';
import { takeView } from './snapshot-views';

type Spec = CommandSpec<BrowserScope>;

const LISTS = ['requests', 'errors', 'tabs', 'downloads', 'dialogs'] as const;
const MOST_EFFECTS = 50;
const LONGEST_EFFECT_TEXT = 2000;
const LONGEST_DIFF = 50_000;
/** After these there is no page to ask, or nothing was done. */
const WITHOUT_EFFECTS = ['usage', 'crashed', 'unresponsive', 'state-lost'];
const FOCUS = ' [active]';

const diff = unrecorded(flag("wait for pending work, then print the snapshot's lines that changed"));

/** Gives an action `--diff`, and `effects` for `--json`. Without them, it runs as it is. */
export function reportingItsStep<Command extends Spec>(spec: Command): Command {
  const run: Spec['run'] = (scope, args) => {
    const wantsDiff = Boolean(args.diff);
    delete args.diff;
    // A script is mostly a read, and its `--json` asks for the value.
    const wantsEffects = scope.report?.wanted === true && !spec.traits?.includes('reads-once');
    return wantsDiff || wantsEffects ? runAndReport(scope, spec, args, wantsDiff) : spec.run(scope, args);
  };
  return { ...spec, params: { ...spec.params, diff }, run };
}

async function runAndReport(scope: BrowserScope, spec: Spec, args: Args, wantsDiff: boolean): Promise<Output> {
  const report = scope.report?.wanted ? scope.report : undefined;
  // An action may run another, which is no step of its own.
  if (report) report.wanted = false;
  const seen = new Map(scope.state.snapshots);
  let before: string | undefined;
  let output: Output;
  try {
    await aside(scope, (own) => own.page('markEffects'));
    if (wantsDiff) before = await lookBefore(scope, spec, args);
    output = await spec.run(scope, args);
  } catch (error) {
    // Nobody has seen the snapshot that was taken before, so `snapshot --diff` must not start from it.
    scope.state.snapshots = seen;
    if (report && !scope.signal.aborted && error instanceof Failure && !WITHOUT_EFFECTS.includes(error.code))
      report.effects = await effectsOf(scope, NOTHING).catch(ignore);
    throw error;
  }
  // The action has happened, so what goes wrong from here on is a note.
  const excuse = (what: string) => (error: unknown) => {
    if (scope.signal.aborted || !(error instanceof Failure)) throw error;
    const isKnown = scope.notes.includes(error.message);
    scope.notes.push(isKnown ? what : `${what} ${error.message}`);
    return undefined;
  };
  if (!args.now)
    await aside(scope, (own) => own.page('nothing'), wantsDiff ? ['reads-once', 'shows'] : ['shows'], args).catch(
      excuse('The wait for pending work ended early.'),
    );
  const changed = wantsDiff
    ? await lookAfter(scope, spec, before).catch(excuse('The action was done, but there is no diff.'))
    : undefined;
  const effects = await effectsOf(scope, output).catch(excuse('The effects are not known.'));
  if (report) report.effects = effects && { ...effects, ...(wantsDiff && { diff: changed ?? null }) };
  else if (effects) scope.notes.push(...troubleNotes(effects));
  if (!changed) return output;
  return { ...output, text: joinLines(output.text === undefined ? [changed] : [output.text, changed]) };
}

/** A page often shows nothing of these, so a diff alone would say that the action did nothing. */
function troubleNotes({ requests, errors }: Effects): string[] {
  const failed = requests.find((each) => hasFailed(each) && !wasCancelled(each.failure));
  const uncaught = errors.find(({ type }) => type === 'uncaught');
  const notes: string[] = [];
  if (failed) {
    const { method, url, status, failure } = failed;
    notes.push(oneLine(`A request failed: ${failure ?? status} ${method} ${url}. \`browsecli requests\` lists all.`));
  }
  if (uncaught) notes.push(oneLine(`The page threw ${uncaught.text}. \`browsecli console\` has the stack.`));
  return notes;
}

/** Works in a scope of its own, as an action's first operation is the one that waits and begins. */
async function aside<Value>(
  scope: BrowserScope,
  work: (own: BrowserScope) => Promise<Value>,
  traits: Trait[] = [],
  { dialog }: Args = {},
): Promise<Value> {
  const run = async (own: BrowserScope): Promise<Output> => ({ result: await work(own) });
  const spec: Spec = { name: ':report', summary: '', params: {}, need: 'ignores', traits, run };
  return (await scope.run(spec, { dialog })).result as Value;
}

/** The snapshot to compare with. It replaces a ref in `args` that this snapshot has made stale. */
async function lookBefore(scope: BrowserScope, spec: Spec, args: Args): Promise<string | undefined> {
  const lasting = new Map<string, string>();
  for (const [name, { kind }] of Object.entries(spec.params)) {
    const target = args[name];
    // A ref that nobody was given fails here, before a snapshot can give it a meaning.
    if (kind === 'target' && typeof target === 'string' && refOf(target))
      lasting.set(name, await aside(scope, (own) => own.page('stableLocator', { target })));
  }
  try {
    // It waits no longer than the action would: a click on Cancel must not come after the work that it cancels.
    const { text, before } = await aside(scope, (own) => takeView(own, {}), args.now ? [] : ['acts'], args);
    for (const [name, locator] of lasting)
      if (!text.includes(`[ref=${refOf(args[name] as string)}]`)) args[name] = locator;
    if (before !== undefined && unfocused(before) !== unfocused(text))
      scope.notes.push('The page had also changed since the last snapshot, and this diff leaves that out.');
    return text;
  } catch (error) {
    // An open dialog, or a page that hangs, may be just what the action is for.
    if (scope.signal.aborted || !(error instanceof Failure) || error.code === 'unresponsive') throw error;
    return undefined;
  }
}

async function lookAfter(scope: BrowserScope, spec: Spec, taken: string | undefined): Promise<string> {
  const { text, before: last } = await aside(scope, (own) => takeView(own, {}));
  const before = taken ?? last;
  if (taken === undefined) {
    const instead = last === undefined ? 'this is the whole page' : 'these are the changes since the last snapshot';
    scope.notes.push(`The page could not be read before the action, so ${instead}.`);
  }
  // Nearly every click moves the focus, which would hide that it did nothing.
  const isAboutFocus = 'key' in spec.params || ['focus', 'blur'].includes(spec.name);
  if (before === text || (!isAboutFocus && before !== undefined && unfocused(before) === unfocused(text))) {
    scope.notes.push(`Nothing has changed in the snapshot${before === text ? '' : ' but the focus'}.`);
    return '';
  }
  return shortened(scope, scope.secrets.redact(await changedLines(before ?? '', text)));
}

function unfocused(tree: string): string {
  return tree.replaceAll(FOCUS, '');
}

/** What is there now matters more than what has gone. */
async function shortened(scope: BrowserScope, whole: string): Promise<string> {
  if (whole.length <= LONGEST_DIFF) return whole;
  const file = await scope.files.write({ kind: 'diff', suffix: '.txt' }, `${whole}\n`);
  const added = whole.replace(/^- .*\n?/gm, '').trimEnd() || whole;
  const lineEnd = added.length > LONGEST_DIFF ? added.lastIndexOf('\n', LONGEST_DIFF) : added.length;
  const kept = added.slice(0, lineEnd > 0 ? lineEnd : LONGEST_DIFF).toWellFormed();
  return `${kept}\n# Cut to ${kept.length} of ${whole.length} characters, added lines first. The whole is in ${file.path}`;
}

async function effectsOf(scope: BrowserScope, { files }: Output): Promise<Effects> {
  const { secrets, state } = scope;
  const effects = await aside(scope, (own) => own.page('effects'));
  effects.downloads = effects.downloads.map(({ url, name }, at) => ({
    url,
    name: secrets.redact(name, { isFileName: true }),
    path:
      files?.[at]?.path ??
      state.downloads.placeOf(url, effects.downloads.slice(at).filter((each) => each.url === url).length),
  }));
  // Secrets go before the cut, which could leave half of one.
  const short = (value: unknown, list?: string): unknown => {
    if (typeof value !== 'string') return value;
    const safe = secrets.redact(value);
    // Nobody has asked for the tokens in these, and an agent's transcript would keep them.
    const text = list === 'requests' || list === 'errors' ? hideInLog(safe) : safe;
    return text.length > LONGEST_EFFECT_TEXT ? `${text.slice(0, LONGEST_EFFECT_TEXT).toWellFormed()}…` : text;
  };
  const lists: Partial<Record<keyof EffectLists, object[]>> = {};
  for (const name of LISTS) {
    const omitted = effects[name].length - MOST_EFFECTS;
    if (omitted > 0) effects.omitted = { ...effects.omitted, [name]: omitted };
    lists[name] = effects[name]
      .slice(0, MOST_EFFECTS)
      .map((entry) => Object.fromEntries(Object.entries(entry).map(([key, value]) => [key, short(value, name)])));
  }
  return { ...effects, ...(lists as EffectLists), url: short(effects.url) as string };
}
