import { ContentBlockSchema, type CallToolResult, type Result } from '@modelcontextprotocol/sdk/types.js';
import type { ToolInfo } from '../commands/spec';
import { Failure } from '../system/errors';
import { isObject } from '../system/text-file';
import { exactJson } from './exact-integers';

/** The SDK refuses a whole list for one odd tool. Here a tool needs only a name. */
export function readTools({ tools }: Result, log: (line: string) => void): ToolInfo[] {
  if (!Array.isArray(tools))
    throw new Failure('tool-error', "The server's answer to tools/list holds no list of tools.");
  return tools.flatMap((tool: unknown) => {
    if (!isObject(tool) || typeof tool.name !== 'string' || tool.name === '') {
      log('The server listed a tool with no name, which is left out.');
      return [];
    }
    return {
      ...tool,
      name: tool.name,
      description: typeof tool.description === 'string' ? tool.description : undefined,
      // A schema's limits must stay numbers.
      inputSchema: isObject(tool.inputSchema) ? JSON.parse(exactJson(tool.inputSchema)) : { type: 'object' },
    };
  });
}

/** The tool has run by now, so a part of an unknown kind is given as its JSON rather than refused. */
export function readToolResult({ content, structuredContent, isError }: Result): CallToolResult {
  const parts: unknown[] = [content ?? []].flat();
  if (parts.length === 0 && !isObject(structuredContent ?? {})) parts.push(structuredContent);
  return {
    content: parts.map((part) => ContentBlockSchema.safeParse(part).data ?? { type: 'text', text: exactJson(part) }),
    structuredContent: isObject(structuredContent) ? structuredContent : undefined,
    isError: Boolean(isError),
  };
}
