import type { RouteRule } from '../../syntax/route-rule';
import { inEveryContext } from '../state/contexts';
import { ActiveRoute } from '../state/routes';
import type { Task } from '../state/task';

export async function addRoute(task: Task, rule: RouteRule): Promise<void> {
  const route = new ActiveRoute(rule);
  task.session.intercepts = true;
  task.session.routes.push(route);
  await inEveryContext(task, (context) => route.addTo(context));
}

/** Removes those with the pattern, or all, and gives their number. */
export async function removeRoutes(task: Task, { pattern }: { pattern?: string }): Promise<number> {
  const { session } = task;
  const removed = session.routes.filter(({ rule }) => pattern === undefined || rule.pattern === pattern);
  session.routes = session.routes.filter((route) => !removed.includes(route));
  await inEveryContext(task, async (context) => {
    for (const route of removed) await route.removeFrom(context);
  });
  return removed.length;
}

export function listRoutes({ session }: Task): RouteRule[] {
  return session.routes.map(({ rule }) => rule);
}
