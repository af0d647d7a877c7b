import { command } from '../../command-support/define';

export const vitals = command({
  name: 'vitals',
  group: 'Read',
  summary: "Print the current page's LCP, CLS, INP, FCP and TTFB",
  details: 'Times are in milliseconds. What the browser has not measured yet is null.',
  traits: ['reads-once'],
  params: {},
  async run(scope) {
    const result = await scope.page('vitals');
    const lines = Object.entries(result).map(
      ([name, value]) => `${name} ${value}${value === null || name === 'cls' ? '' : 'ms'}`,
    );
    return { result, text: lines.join('\n') };
  },
});
