// Bundles the UI into the folder given as the only argument (default: ui/dist).
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { bundling, root } from './bundling.mjs';

await build({
  ...bundling,
  entryPoints: ['main.tsx', 'index.html'],
  outdir: resolve(process.argv[2] ?? `${root}/dist`),
  assetNames: '[name]',
  define: { IS_WEB: 'false' },
});
