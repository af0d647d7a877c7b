import { parseVariable } from '../config/test-options';
import { toUrl } from '../syntax/url';
import type { FlowSettings } from './parse';

export function flowSettings(args: { var?: string[]; baseUrl?: string }, timeoutMs: number | undefined): FlowSettings {
  const given = Object.fromEntries((args.var ?? []).map(parseVariable));
  const baseUrl = args.baseUrl === undefined ? undefined : toUrl(args.baseUrl, { cwd: process.cwd() });
  return { variables: { ...process.env, ...given }, baseUrl, timeoutMs };
}
