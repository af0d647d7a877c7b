import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import type { Download } from 'playwright-core';
import { WORK_FOLDER_VARIABLE } from '../../../protocol/companion';
import { ignore } from '../../../system/errors';
import { deferred } from '../../../system/time';
import type { Task } from '../../session/task';

export type Incoming = Pick<Download, 'url' | 'suggestedFilename' | 'saveAs' | 'delete' | 'cancel'>;

/** Reports the downloads that begin, until the function that it gives is called. */
export async function watchDownloads(
  { session, page }: Task,
  onDownload: (download: Incoming) => void,
): Promise<() => void> {
  const context = page.context();
  if (!session.settings.overCdp || context !== session.browser!.contexts()[0]) {
    context.on('download', onDownload);
    return () => context.off('download', onDownload);
  }
  // In an attached browser's own context, Playwright leaves downloads to the user. They are ours for this one command.
  const cdp = await session.browser!.newBrowserCDPSession();
  const downloadPath = process.env[WORK_FOLDER_VARIABLE]!;
  cdp.on('Browser.downloadWillBegin', ({ guid, url, suggestedFilename }) => {
    const ended = deferred<string>();
    cdp.on(
      'Browser.downloadProgress',
      (each) => each.guid === guid && each.state !== 'inProgress' && ended.resolve(each.state),
    );
    onDownload({
      url: () => url,
      suggestedFilename: () => suggestedFilename,
      cancel: async () => void (await cdp.send('Browser.cancelDownload', { guid })),
      delete: async () => {},
      async saveAs(path) {
        if ((await ended.promise) !== 'completed') throw new Error('canceled');
        await rename(join(downloadPath, guid), path).catch(() =>
          Promise.reject(new Error('the browser saved it on its own machine')),
        );
      },
    });
  });
  await cdp.send('Browser.setDownloadBehavior', { behavior: 'allowAndName', downloadPath, eventsEnabled: true });
  return () =>
    void cdp
      .send('Browser.setDownloadBehavior', { behavior: 'default' })
      .then(() => cdp.detach())
      .catch(ignore);
}
