import { imageSize } from '../artifacts/images';
import type { CommandScope } from '../commands/scope';
import { Failure } from '../system/errors';
import { joinLines, type FileResult, type Output } from '../protocol/outcome';
import { hasHugeInteger } from '../system/huge-integers';
import type { ToolResult } from './connection';
import { exactJson, withDigitStrings } from './exact-integers';

interface Part {
  data: unknown;
  line: string;
}

/** Text that is a JSON object or array is data, and must not end up as JSON inside a string. */
function fromText(text: string): Part {
  try {
    const data: unknown = /^\s*[[{]/.test(text) && JSON.parse(text);
    return { data: data && !hasHugeInteger(text) ? data : { text }, line: text };
  } catch {
    return { data: { text }, line: text };
  }
}

export async function toOutput(
  scope: CommandScope,
  { content, structuredContent, isError }: ToolResult,
): Promise<Output> {
  const files: FileResult[] = [];
  const save = async (kind: string, base64: string, mimeType = ''): Promise<Part> => {
    // Its table would slow the start of every daemon.
    const { extension } = (await import('mime-types')).default;
    const bytes = Buffer.from(base64, 'base64');
    const file = {
      ...(await scope.files.write({ kind, suffix: `.${extension(mimeType) || 'bin'}` }, bytes)),
      ...(kind === 'image' && (await imageSize(bytes))),
    };
    files.push(file);
    return { data: file, line: file.path };
  };
  const parts: Part[] = [];
  for (const item of content) {
    if (item.type === 'text') parts.push(fromText(item.text));
    else if (item.type === 'resource_link') parts.push({ data: item, line: item.uri });
    else if (item.type !== 'resource') parts.push(await save(item.type, item.data, item.mimeType));
    else if ('blob' in item.resource) parts.push(await save('blob', item.resource.blob, item.resource.mimeType));
    else parts.push({ data: item.resource, line: item.resource.text });
  }
  const text = joinLines(parts.map((part) => part.line)) ?? (structuredContent && exactJson(structuredContent));
  if (isError) throw new Failure('tool-error', text ?? 'The tool failed, and did not say why.');
  if (structuredContent) scope.notes.push(...files.map(({ path }) => `The tool also gave the file ${path}`));
  const result = structuredContent ?? (parts.length > 1 ? parts.map((part) => part.data) : (parts[0]?.data ?? null));
  const quoted = withDigitStrings(result);
  if (quoted)
    scope.notes.push(`With --json, whole numbers past ${Number.MAX_SAFE_INTEGER} are strings, to keep them exact.`);
  return { result: quoted ?? result, text, files };
}
