import { happened, type Verdict } from '../../../protocol/verdict';
import { ignore } from '../../../system/errors';
import { hasOwnWorld } from '../../page-calls/worlds';
import { obstacleOf } from '../../playwright/call-log';
import { UNPAUSED_GLOBALS } from '../../playwright/clock-builtins';
import { optionsOf } from '../../playwright/context-options';
import { applyDevice } from '../../playwright/device';
import type { Task } from '../../session/task';
import { countOf, readOne } from '../../targets/find';
import { reading } from '../../targets/survey';
import { controlsOf } from '../snapshot/snapshot';

/** Tries the reaches past Playwright's API on a page of their own, for `doctor`. Gives the names of those that fail. */
export async function probeHooks(task: Task): Promise<Verdict<string[]>> {
  const { page, session } = task;
  if (!hasOwnWorld(page.mainFrame())) return happened([]);
  await page.setContent('<button disabled>Pay</button><script>console.log({ a: { b: 1 } })</script>');
  const ofChromium = {
    'cut-values': () => session.journal.messages.at(-1)?.text === '{a: {…}}',
    device: () =>
      applyDevice(page.context(), { viewport: { width: 300, height: 300 } }).then(() =>
        page.evaluate('innerWidth === 300'),
      ),
  };
  const ofFirefox = { 'bidi-tab': () => task.tab.bidi };
  const probes: Record<string, () => unknown> = {
    'own-world': async () => (await readOne(task, 'text=Pay', reading('innerHtml'))) === 'Pay',
    'snapshot-hook': async () => (await controlsOf(task, page))[0]?.line.includes('"Pay"'),
    refs: async () => (await countOf(task, (await controlsOf(task, page))[0]!.ref)) === 1,
    'call-log': async () => (await page.click('button', { timeout: 1000 }).catch(obstacleOf)) === 'it is disabled',
    'context-options': () => optionsOf(page.context()),
    ...((await task.tab.cdp) ? ofChromium : ofFirefox),
    'clock-builtins': () =>
      page.clock.install().then(() => page.evaluate(`${UNPAUSED_GLOBALS}.setTimeout !== setTimeout`)),
  };
  const failed: string[] = [];
  for (const [name, probe] of Object.entries(probes))
    if (!(await task.limit(Promise.resolve().then(probe).catch(ignore)))) failed.push(name);
  return happened(failed);
}
