// Playwright's API replays a HAR file only at the first hop of a request. This asks its reader directly.
import type { BrowserContext } from 'playwright-core';

export interface HarQuestion {
  url: string;
  method: string;
  headers: { name: string; value: string }[];
  postData?: Buffer;
}

interface HarReader {
  harOpen(options: { file: string }): Promise<{ harId: string }>;
  harLookup(
    options: HarQuestion & { harId: string; isNavigationRequest: boolean },
  ): Promise<{ action: string; status: number; headers: HarQuestion['headers']; body: Buffer }>;
  harClose(options: { harId: string }): Promise<void>;
}

/** Gives nothing if the file has no answer. */
export async function lookUpInHar(
  context: BrowserContext,
  file: string,
  question: HarQuestion,
): Promise<{ status: number; headers: HarQuestion['headers']; body: Buffer } | undefined> {
  const reader = (context as unknown as { _connection: { localUtils(): HarReader } })._connection.localUtils();
  const { harId } = await reader.harOpen({ file });
  try {
    const { action, ...answer } = await reader.harLookup({ ...question, harId, isNavigationRequest: false });
    return action === 'fulfill' && answer.status > 0 ? answer : undefined;
  } finally {
    await reader.harClose({ harId });
  }
}
