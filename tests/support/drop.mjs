// Drags files onto the real window with the real pointer.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { waitFor } from './window.mjs';

export async function dropFiles(app, ...paths) {
  const program = join(app.desktop.folder, 'drag-source');
  if (!existsSync(program)) {
    const gtk = execFileSync('pkg-config', ['--cflags', '--libs', 'gtk+-3.0'], { encoding: 'utf8' }).trim().split(' ');
    execFileSync('cc', [join(import.meta.dirname, 'drag-source.c'), '-o', program, ...gtk]);
  }
  await app.execute(async () => {
    window.isDraggedOver = false;
    const { invoke, transformCallback } = window.__TAURI_INTERNALS__;
    const handler = transformCallback(() => (window.isDraggedOver = true));
    await invoke('plugin:event|listen', { event: 'tauri://drag-over', target: { kind: 'Any' }, handler });
  });
  const source = app.desktop.start(
    program,
    paths.map((path) => pathToFileURL(path).href),
  );
  const id = await app.findWindow('^Drag source');
  await app.xdotool('windowactivate', '--sync', id, 'mousemove', '--window', id, 20, 20, 'mousedown', 1);
  await app.xdotool('mousemove', 50, 50, 'sleep', 0.2, 'mousemove', 80, 80);
  let step = 0;
  await waitFor(async () => {
    await app.xdotool('mousemove', 250 + (step++ % 9), 250);
    return app.execute(() => window.isDraggedOver);
  }, 'the drag to reach the window');
  await app.xdotool('mouseup', 1);
  await waitFor(() => source.exitCode !== null, 'the drag to end');
}
