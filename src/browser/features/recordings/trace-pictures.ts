import { json, required, text } from '../../../commands/params';
import { command } from '../../command-support/define';

export const tracePictures = command({
  name: ':trace-pictures',
  summary: "Save the last trace's picture of the current tab at each of these times, and give their paths",
  need: 'ignores',
  params: {
    trace: required(text('FILE', 'the trace')),
    ends: json<number[]>({ type: 'array' }, 'when each step ended, by the wall clock'),
  },
  async run(scope, { trace, ends = [] }) {
    const { files } = scope;
    const { frameAt, framesIn, screencastOf } = await import('../../../artifacts/trace-frames');
    const [screencast, shown] = await Promise.all([screencastOf(trace), scope.page('tracedTabs')]);
    const names = ends.map((end) => frameAt(end, screencast, shown));
    const paths = new Map<string | undefined, string>();
    for await (const [name, image] of framesIn(trace, new Set(names)))
      paths.set(name, (await files.write({ destination: files.tempName('step', '.jpg') }, image)).path);
    return { result: names.map((name) => paths.get(name) ?? null), verbatim: true };
  },
});
