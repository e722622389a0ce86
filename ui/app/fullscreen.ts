import { commands } from '../backend';

export async function toggleFullscreen() {
  await commands.setFullscreen(!(await commands.isFullscreen()));
}
