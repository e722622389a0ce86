// Bundles the UI with `crates/web` into a folder of static files.
//
//   node ui/build-site.mjs BOUND SITE      BOUND holds what wasm-bindgen made
//
// Files that must match each other have a hash in their names, so that no cache can mix two builds.
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { bundling, root } from './bundling.mjs';

const [bound, site] = process.argv.slice(2).map((path) => resolve(path));
const { productName, app, bundle } = JSON.parse(readFileSync(join(root, '../tauri.conf.json'), 'utf8'));
const colour = app.windows[0].backgroundColor;
const hashOf = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest('hex').slice(0, 10);

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });

const [moduleFiles, alias] = [{}, {}];
for (const part of ['explorer', 'extras']) {
  const module = readFileSync(join(bound, `${part}_bg.wasm`));
  moduleFiles[part] = `${part}-${hashOf(module)}.wasm`;
  writeFileSync(join(site, moduleFiles[part]), module);
  alias[`cardioid-web/${part}`] = join(bound, `${part}.js`);
}
for (const name of ['app', 'core', 'event']) alias[`@tauri-apps/api/${name}`] = `./backend/web/${name}.ts`;

/** Gives the names of the files that it wrote. */
async function bundled(entry, names, options = {}) {
  const define = Object.fromEntries(Object.entries(names).map(([name, value]) => [name, JSON.stringify(value)]));
  const settings = { entryPoints: [entry], outdir: site, entryNames: '[name]-[hash]', alias, define, metafile: true };
  // The bindings name two of Tauri's event functions that the UI never calls.
  settings.logOverride = { 'import-is-undefined': 'silent' };
  const { metafile } = await build({ ...bundling, ...settings, ...options });
  return Object.keys(metafile.outputs).map((path) => basename(path));
}

const [workerFile] = await bundled('backend/web/worker.ts', {}, { format: 'iife' });
const files = await bundled('main.tsx', { IS_WEB: true, MODULE_FILES: moduleFiles, WORKER_FILE: workerFile });
const fileOf = (extension) => files.find((name) => name.endsWith(extension));

const icons = [32, 256, 512].map((side) => ({ src: `${side}x${side}.png`, sizes: `${side}x${side}` }));
for (const { src } of icons) copyFileSync(join(root, '../src-tauri/icons', src), join(site, src));
const manifest = {
  name: productName,
  description: bundle.shortDescription,
  start_url: '.',
  display: 'standalone',
  background_color: colour,
  theme_color: colour,
  icons,
};
writeFileSync(join(site, 'manifest.json'), JSON.stringify(manifest));

const policy = {
  ...app.security.csp,
  'script-src': "'self' 'wasm-unsafe-eval'",
  'connect-src': "'self' blob:",
  'manifest-src': "'self'",
};
const directives = Object.entries(policy).map((directive) => directive.join(' '));
const head = `<meta http-equiv="Content-Security-Policy" content="${directives.join('; ')}">
    <meta name="description" content="${bundle.shortDescription}">
    <meta name="theme-color" content="${colour}">
    <link rel="preload" href="${moduleFiles.explorer}" as="fetch" crossorigin>
    <link rel="manifest" href="manifest.json">
    <link rel="icon" href="${icons[0].src}">
    <link rel="apple-touch-icon" href="${icons[1].src}">
    <title>`;
const page = readFileSync(join(root, 'index.html'), 'utf8').replace(/main(\.\w+)/g, (_, extension) =>
  fileOf(extension),
);
writeFileSync(join(site, 'index.html'), page.replace('<title>', head));

const kept = readdirSync(site).sort();
const version = hashOf(...kept.map((name) => readFileSync(join(site, name))));
const SITE = { files: kept.map((name) => (name === 'index.html' ? '.' : name)), version };
await bundled('backend/web/offline.ts', { SITE }, { format: 'iife', entryNames: '[name]' });
