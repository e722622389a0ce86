// Opens a blank Chromium page that holds the particle engine, without the app around it.

import { build } from 'esbuild';
import { launchChromium } from './chromium.mjs';
import { root } from './window.mjs';

/** The exports of `entry`, a path from the repository's root, become the page's global `rig`. */
export async function openRig(entry = 'tests/support/particles-rig.mjs') {
  const loader = { '.glsl': 'text', '.vert': 'text', '.frag': 'text' };
  const options = { absWorkingDir: root, entryPoints: [entry], bundle: true, write: false, globalName: 'rig', loader };
  const { outputFiles } = await build(options);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    return { page, close: () => browser.close() };
  } catch (error) {
    await browser.close();
    throw error;
  }
}
