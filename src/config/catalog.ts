import generated from './catalog.generated.json';
import { dashed, type ToolInfo } from '../commands/spec';

export interface ServerOption {
  flag: string;
  /** The placeholder of its value. A switch has none. */
  value?: string;
  list?: boolean;
  description: string;
}

export interface AnnotatedTool extends ToolInfo {
  annotations: { title: string; readOnlyHint: boolean; destructiveHint: boolean; openWorldHint: boolean };
}

/** What the pinned server says of itself. `npm run generate` rewrites the file. */
export const catalog = generated as unknown as { server: string; tools: AnnotatedTool[]; options: ServerOption[] };

export function longName(toolName: string): string {
  return dashed(toolName.replace(/^browser_/, ''));
}

export function catalogTool(name: string): ToolInfo {
  const tool = catalog.tools.find((each) => each.name === `browser_${name}`);
  if (!tool) throw new Error(`The server has no tool browser_${name}.`);
  return tool;
}

/** The server's descriptions name its tools; ours name commands. */
export function withCommandNames(description: string): string {
  return description.replace(/\bbrowser_\w+/g, longName);
}
