import { resolve } from 'node:path';
import { flag, required, text } from '../../../commands/params';
import { NOTHING } from '../../../protocol/outcome';
import type { RecordedFlow } from '../../../protocol/recorded';
import { command } from '../../command-support/define';
import { relativeToBase } from '../../export/base-url';
import { toFlow } from '../../export/flow';
import type { HistoryEntry } from '../../export/history';
import { secretsFor, secretsIn } from './step-secrets';

/** The daemon's half of `record`. Typed secrets do not leave it: the caller gets finished lines. */
export const recordCommands = [
  command({
    name: ':record-begin',
    summary: 'Begin to follow what a person does',
    need: 'replaces',
    params: {
      owner: required(text('PROCESS', 'whose end ends it')),
      url: text('URL', 'where the flow begins'),
      here: flag('it begins at the present page'),
    },
    async run(scope, args) {
      await scope.page('beginRecord', args);
      return NOTHING;
    },
  }),
  command({
    name: ':record-lines',
    summary: 'Give what the person has done so far, as lines of a flow',
    need: 'ignores',
    params: { end: flag('stop following') },
    async run(scope, { end }) {
      const { steps, notes } = await scope.page('recordedSteps', { end });
      const { baseUrl, cwd } = scope.invocation;
      const entries = steps.map(({ command: name, args }): HistoryEntry => {
        const paths = (args.paths as string[] | undefined)?.map((file) => resolve(cwd, file));
        return { spec: scope.commands.get(name) as HistoryEntry['spec'], args: paths ? { ...args, paths } : args };
      });
      const { text: flow, variables } = toFlow(baseUrl ? relativeToBase(entries, baseUrl).entries : entries, {
        secrets: secretsFor(steps, scope.secrets),
        folder: cwd,
      });
      // Earlier, each beginning of a password would become a secret of the session.
      if (end) scope.secrets.addAll(steps.flatMap(secretsIn));
      const result: RecordedFlow = { lines: flow.split('\n').filter(Boolean), variables, notes };
      return { result, verbatim: true };
    },
  }),
];
