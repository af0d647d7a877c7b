import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

async function bundleForPage(entry) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
    entryPoints: [`src/companion/injected/${entry}`],
    bundle: true,
    minify: true,
    globalName: 'bundle',
    metafile: true,
    write: false,
    logLevel: 'warning',
  });
  return { source: `(QUESTION) => {${outputFiles[0].text};return bundle}`, inputs: Object.keys(metafile.inputs) };
}

/** The code that runs in pages, as the constants of `src/build-constants.d.ts`, and the files that went into it. */
export async function pageBundles() {
  const [code, script] = await Promise.all(['entry.ts', 'page-script/install.ts'].map(bundleForPage));
  return {
    define: { PAGE_CODE: JSON.stringify(code.source), PAGE_SCRIPT: JSON.stringify(script.source) },
    inputs: [...code.inputs, ...script.inputs],
  };
}
