import { join } from 'node:path';
import type { FileChooser } from 'playwright-core';
import { WORK_FOLDER_VARIABLE } from '../../../protocol/companion';
import { GIVEN_FOLDER } from '../../../protocol/live-view';
import { Held } from '../../page-calls/page-code';
import type { Tab } from '../../session/tab';
import type { OpenQuestion } from './open-question';

/** Throws if the chooser's document has gone. */
export async function askForFiles(tab: Tab, chooser: FileChooser): Promise<OpenQuestion> {
  const input = await Held.of(await chooser.element().evaluateHandle((element) => element));
  const asked = await input.call('wantedFiles');
  return {
    about: chooser,
    asked,
    async settle({ id, accept, files = [] }) {
      tab.chooser = undefined;
      if (!accept || files.length === 0) return input.call('cancelChooser');
      const names = asked.kind === 'files' && asked.folder ? files[0]!.split('/', 1) : files;
      return chooser.setFiles(
        names.map((name) => join(process.env[WORK_FOLDER_VARIABLE]!, GIVEN_FOLDER, String(id), name)),
      );
    },
  };
}
