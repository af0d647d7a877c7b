import { flag } from '../../commands/params';
import type { Args, CommandSpec, Trait } from '../../commands/spec';
import type { Output } from '../../protocol/outcome';
import { Failure } from '../../system/errors';
import { settle } from '../export/settle';
import type { PlaywrightForm, Support } from '../export/writer';
import type { BrowserScope } from './scope';

type Spec = CommandSpec<BrowserScope> & PlaywrightForm;

const ifPresent = flag('wait for pending work, and do nothing if the target is not shown');

const IS_PRESENT: Support = {
  top: `// These controls are often hidden behind a label or a widget while they are in use.
const isPresent = (locator) => locator.evaluateAll((all) => all.length > 1 || all.some((each) => {
  const styledAway = each.matches('select, input:is([type=checkbox], [type=radio], [type=file])');
  return ((styledAway && each.parentElement) || each).checkVisibility({ visibilityProperty: true });
}));`,
};

/** Gives `--if-present` to an action that has a target. Of two targets, it asks for the first. */
export function onlyIfPresent<Command extends Spec>(spec: Command): Command {
  const name = Object.keys(spec.params).find((each) => spec.params[each]!.kind === 'target');
  if (name === undefined || !spec.traits?.includes('acts') || spec.traits.includes('reads-once')) return spec;
  const check: Spec['check'] = (args) => {
    if (args.ifPresent && args[name] === undefined) throw new Failure('usage', '--if-present needs a target.');
    spec.check?.(args);
  };
  const run: Spec['run'] = async (scope, args) => {
    const target = args[name] as string;
    if (!args.ifPresent || (await isPresent(scope, target, args))) return spec.run(scope, args);
    scope.notes.push(`${target} is not shown, so nothing was done.`);
    return { result: { skipped: true } };
  };
  const playwright: Spec['playwright'] = (args, write) => {
    const statements = spec.playwright!(args, write);
    if (!args.ifPresent) return statements;
    write.use(IS_PRESENT);
    const body = statements.replaceAll('\n', '\n  ');
    return `${settle(write)}\nif (await isPresent(${write.locator(args[name])})) {\n  ${body}\n}`;
  };
  return { ...spec, params: { ...spec.params, ifPresent }, check, run, playwright: spec.playwright && playwright };
}

/** It asks in a scope of its own, as the action's first operation is the one that begins it. */
async function isPresent(scope: BrowserScope, target: string, { dialog }: Args): Promise<boolean> {
  const look = async (traits: Trait[]): Promise<boolean> => {
    const run = async (own: BrowserScope): Promise<Output> => ({ result: await own.page('isPresent', { target }) });
    return (await scope.run({ name: ':present', summary: '', params: {}, traits, run }, { dialog })).result === true;
  };
  try {
    return await look(['reads-once']);
  } catch (error) {
    // Work that stays open leaves only an absence in doubt.
    if (!(error instanceof Failure) || error.code !== 'cannot-tell') throw error;
    if (await look([])) return true;
    throw new Failure(
      'cannot-tell',
      `${target} is not shown, but may yet come. ${error.message.replace(/ --now .*$/, '')}`,
    );
  }
}
