import { join } from 'node:path';
import type { BrowserScope, BrowserState } from './command-support/scope';
import type { BrowserCommand } from './command-support/define';
import { withSafeSuggestions } from './command-support/suggestions';
import { canBeChecked } from './export/compared-reads';
import type { CommandScope } from '../commands/scope';
import type { Registry } from '../commands/registry';
import { traitsOf, type Args, type Trait } from '../commands/spec';
import { engineOf, refuseCommand } from '../protocol/abilities';
import type { Budget, Call, DialogAnswer, Waits } from '../protocol/companion';
import { Failure, ignore } from '../system/errors';
import type { BrowserOptions } from '../protocol/launch';
import type { Output } from '../protocol/outcome';
import { conclude, didNot, happened } from '../protocol/verdict';
import type { PlaywrightServer } from './launch/server';
import { requireFfmpeg } from './launch/server-setup';

const DEFAULT_BUDGET: Budget = { action: 5000, navigation: 60_000, other: 60_000 };

/** No locator is made of a longer text. */
const LONGEST_NAME = 1000;

export interface BrowserSession {
  server: PlaywrightServer;
  state: BrowserState;
  commands: Registry<BrowserScope>;
  lose(why: string): void;
}

/** A timeout of 0 looks once for a target. It cannot mean that for a navigation, which keeps its default. */
function budgetOf(timeoutMs: number | undefined, { timeoutAction, timeoutNavigation }: BrowserOptions): Budget {
  return {
    action: timeoutMs ?? timeoutAction ?? DEFAULT_BUDGET.action,
    navigation: timeoutMs || timeoutNavigation || DEFAULT_BUDGET.navigation,
    other: timeoutMs || DEFAULT_BUDGET.other,
  };
}

function waitsOf(traits: Trait[]): Waits | undefined {
  if (traits.includes('shows')) return traits.includes('reads-once') ? 'before-showing' : 'before-reporting';
  if (traits.includes('reads-once') || traits.includes('can-pass-early')) return 'all';
  if (traits.includes('leaves-page')) return 'before-leaving';
  return traits.includes('acts') && !traits.includes('at-once') ? 'before-acting' : undefined;
}

/** Runs a browser command, and adds it to the history if it worked. */
export async function runInBrowser(
  session: BrowserSession,
  base: CommandScope,
  spec: BrowserCommand,
  args: Args,
): Promise<Output> {
  refuseCommand(engineOf(session.state.options), spec.name, args);
  const locators = new Map<string, string>();
  const traits = traitsOf(spec, args);
  const scope = scopeFor(
    session,
    base,
    {
      need: spec.need ?? 'needs',
      waits: waitsOf(traits),
      beginsAction: traits.includes('acts') || traits.includes('leaves-page'),
      dialog: args.dialog as DialogAnswer | undefined,
    },
    { given: args, locators },
  );
  const record = (): void => {
    if (spec.recorded) session.state.history.add(spec, args, locators, base.timeoutMs);
  };
  const { label, capture } = base.invocation;
  let output: Output;
  try {
    output = await spec.run(scope, args);
  } catch (error) {
    // A flow goes on after a soft check that is false, and so must its export.
    if (args.soft && label !== undefined && error instanceof Failure && error.code === 'check-failed') record();
    throw error;
  }
  record();
  if (capture === 'text' && !spec.name.startsWith(':')) {
    const text = output.text ?? '';
    if (canBeChecked(spec.name) && typeof args.target === 'string')
      await scope.page('recordRead', { target: args.target, text: text.slice(0, LONGEST_NAME) }).catch(ignore);
    session.state.history.addRead(spec, args, locators, text, base.timeoutMs);
  }
  return output;
}

export function scopeFor(
  session: BrowserSession,
  base: CommandScope,
  { waits, beginsAction, ...manner }: Pick<Call, 'need' | 'waits' | 'beginsAction' | 'dialog'>,
  { given, locators }: { given?: Args; locators?: Map<string, string> } = {},
): BrowserScope {
  const { server, state, commands } = session;
  const budget = budgetOf(base.timeoutMs, state.options);
  const serverTool = (name: string, args: Args): Promise<string | undefined> =>
    server.tool(name, args, { timeoutMs: budget.other, signal: base.signal });
  const scope: BrowserScope = {
    ...base,
    state,
    budget,
    commands,
    async page(op, ...[args]) {
      const call = { op, args, budget, waits, beginsAction, baseUrl: base.invocation.baseUrl, ...manner };
      // A command waits and begins once, however many operations it takes.
      waits = beginsAction = undefined;
      const reply = await server.channel.call(call, base.signal);
      base.secrets.setDraft(reply.draftPassword);
      for (const password of reply.passwords ?? []) base.secrets.add('PASSWORD', password);
      for (const [target, locator] of reply.locators ?? []) locators?.set(target, locator);
      if (reply.widget && given) given.widget = reply.widget;
      base.notes.push(...(reply.notes ?? []), ...state.downloads.takeNotes());
      if (reply.unsettled && base.report) base.report.settled = false;
      const { verdict } = reply;
      if (verdict?.is === 'did-not') verdict.error = withSafeSuggestions(verdict.error, base.secrets);
      if (verdict?.is !== 'did-not' || verdict.error.code !== 'unresponsive') return conclude(verdict, given) as never;
      // Deferred, so that this command gives its own cause and not the one for bystanders.
      setImmediate(() => session.lose('the browser or its server stopped answering'));
      throw new Failure(
        'unresponsive',
        `${verdict.error.message} The session is ended, and the next command starts it again.`,
      );
    },
    async tool(name, args) {
      const { selectTab, target } = await scope.page('beforeTool', {
        target: args.target as string | undefined,
      });
      if (selectTab !== undefined) await serverTool('browser_tabs', { action: 'select', index: selectTab });
      const answer = serverTool(name, target === undefined ? args : { ...args, target });
      return conclude(await answer.then((text) => happened(text), didNot), given);
    },
    async openIsolated(name, alone, { context: next, sparesClipboard } = {}) {
      const followsAFlow = alone && (await scope.page('endFlow', { next }));
      const isolatedContext = await scope.page('enterContext', { name });
      if (isolatedContext === undefined) return;
      await serverTool('browser_tabs', { action: 'new', isolatedContext });
      await scope.page('followServerTab', { name });
      if (followsAFlow && !sparesClipboard) await scope.page('clearClipboard');
    },
    pendingWork: (which) => scopeFor(session, base, { ...manner, waits: which }).page('nothing'),
    run: (spec, args) => runInBrowser(session, base, spec, args),
    listTools: () => server.connection!.listTools({ timeoutMs: budget.other, signal: base.signal }),
    scratch: (name) => join(server.workFolder, name),
    prepareVideo: () => requireFfmpeg(server.workFolder),
  };
  return scope;
}
