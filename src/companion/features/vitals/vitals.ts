import { readFile } from 'node:fs/promises';
import { cannotTell, happened, type Verdict } from '../../../protocol/verdict';
import { packagePath } from '../../../system/build';
import { callIn } from '../../page-calls/page-code';
import type { Task } from '../../session/task';
import { vitalsOf, type Vitals } from './replay';

export async function vitals(task: Task): Promise<Verdict<Vitals>> {
  const timeline = await callIn(task.page.mainFrame(), 'timeline');
  if (!timeline.whole)
    return cannotTell(
      'The page has had more paints, shifts or interactions than were kept. Reload it, and measure again.',
    );
  return happened(vitalsOf(await readFile(packagePath('dist', 'web-vitals.js'), 'utf8'), timeline));
}
