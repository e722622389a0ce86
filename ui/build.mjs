// Bundles the UI into the folder given as the only argument (default: ui/dist).
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('.', import.meta.url));

await build({
  absWorkingDir: root,
  entryPoints: ['main.tsx', 'index.html'],
  outdir: resolve(process.argv[2] ?? `${root}dist`),
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['safari16', 'chrome105'],
  assetNames: '[name]',
  loader: { '.html': 'copy', '.woff2': 'file', '.glsl': 'text', '.vert': 'text', '.frag': 'text' },
  logLevel: 'warning',
});
