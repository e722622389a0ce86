// What the app's bundle and the site's have in common.

export const root = import.meta.dirname;

export const bundling = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['safari16', 'chrome105'],
  loader: { '.html': 'copy', '.woff2': 'file', '.glsl': 'text', '.vert': 'text', '.frag': 'text' },
  logLevel: 'warning',
};
