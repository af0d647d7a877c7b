import { happened, type Verdict } from '../../../protocol/verdict';
import { routeEffect, type RouteRule } from '../../../syntax/route-rule';
import { ignore } from '../../../system/errors';
import { publishSocketRoutes } from '../../origins/socket-routes';
import { inEveryContext } from '../../session/contexts';
import type { Task } from '../../session/task';
import { ActiveRoute } from './active-route';

function setsHeaders(rule: RouteRule): boolean {
  return rule.headers !== undefined && !routeEffect(rule).response;
}

export async function addRoute(task: Task, rule: RouteRule): Promise<Verdict> {
  const { session } = task;
  session.journal.unseenWorkers.refuse('now', '`route`');
  const route = new ActiveRoute(rule, session);
  await task.limit(session.origins.admit(session.browser!, route, { setsHeaders: setsHeaders(rule) }));
  session.intercepts = true;
  session.routes.push(route);
  try {
    await inEveryContext(task, (context) => route.addTo(context));
  } catch (error) {
    // A HAR file that cannot be opened would otherwise fail every later context too.
    session.routes = session.routes.filter((each) => each !== route);
    for (const context of session.contexts) route.removeFrom(context).catch(ignore);
    throw error;
  }
  await task.limit(publishSocketRoutes(session));
  return happened();
}

/** Removes those with the pattern, or all, and gives their number. */
export async function removeRoutes(task: Task, { pattern }: { pattern?: string }): Promise<Verdict<number>> {
  const { session } = task;
  const removed = session.routes.filter(({ rule }) => pattern === undefined || rule.pattern === pattern);
  session.routes = session.routes.filter((route) => !removed.includes(route));
  await inEveryContext(task, async (context) => {
    for (const route of removed) await route.removeFrom(context);
  });
  await task.limit(publishSocketRoutes(session));
  // A request that is on its way keeps a route's headers, and may yet be redirected.
  if (session.routes.length === 0 && !removed.some(({ rule }) => setsHeaders(rule)))
    await task.limit(session.origins.release());
  return happened(removed.length);
}

export function listRoutes({ session }: Task): Verdict<(RouteRule & { left?: number })[]> {
  return happened(session.routes.map(({ rule, left }) => ({ ...rule, left })));
}
