// Opens the site that `scripts/web build` made, from a server that sends nothing but the files and their types.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { binaries, waitFor } from './window.mjs';

export const siteFolder = process.env.CARDIOID_SITE_FOLDER ?? join(binaries, '../site');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
/** As on GitHub Pages, it is not at the root. */
const PATH = '/cardioid/';

/** `served` holds the contents of the files that have been asked for. */
export async function serveSite() {
  const served = new Map();
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, 'http://localhost').pathname.slice(PATH.length) || 'index.html';
    const content = await readFile(join(siteFolder, name)).catch(() => null);
    if (content) served.set(name, content);
    response.writeHead(content ? 200 : 404, { 'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream' });
    response.end(content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `http://127.0.0.1:${server.address().port}${PATH}`,
    gzippedBytes: () => [...served.values()].reduce((sum, content) => sum + gzipSync(content).length, 0),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** A page of the site, as the helpers for the app's window expect it. */
export function appOf(page) {
  const execute = async (pageFunction, ...args) => {
    const script = `(async () => (${pageFunction})(...${JSON.stringify(args)}))().then(
      (value) => JSON.stringify({ value }),
      (error) => JSON.stringify({ error: { code: error?.code, message: error?.message ?? String(error) } }))`;
    const { value, error } = JSON.parse(await page.evaluate(script));
    if (error) throw Object.assign(new Error(error.message), { code: error.code });
    return value;
  };
  return {
    execute,
    until: (pageFunction, ...args) => waitFor(() => execute(pageFunction, ...args), String(pageFunction)),
    invoke: (command, args = {}) => execute((command, args) => invoke(command, args), command, args),
  };
}
