import type { Output } from '../protocol/outcome';
import type { ToolInfo } from './spec';

export async function timedPing(listTools: () => Promise<ToolInfo[]>): Promise<Output> {
  const began = performance.now();
  const tools = (await listTools()).length;
  return { result: { tools, ms: Math.round(performance.now() - began) } };
}
