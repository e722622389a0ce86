// What Tauri's command line makes of the project, as far as that needs no phone SDK.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { root } from './support/window.mjs';

const run = (program, ...args) => promisify(execFile)(program, args, { cwd: root, timeout: 120_000 });

/** Stands where cargo would, and asks for the page and its script as a phone's development build does. */
const RUNNER = `#!/usr/bin/env node
const { devUrl } = JSON.parse(process.env.TAURI_CONFIG).build;
const read = async (name) => (await fetch(new URL(name, devUrl))).text();
const served = JSON.stringify(await Promise.all(['/', 'main.js'].map(read)));
(await import('node:fs')).writeFileSync(new URL('served.json', import.meta.url), served);
`;

test('the phones get the version of the crates, and no two targets share a file name', async () => {
  const { packages } = JSON.parse((await run('cargo', 'metadata', '--no-deps', '--format-version', '1')).stdout);
  const app = packages.find(({ name }) => name === 'cardioid-app');
  assert.equal(JSON.parse(readFileSync(join(root, 'tauri.conf.json'), 'utf8')).version, app.version);

  const linked = packages.flatMap(({ targets }) => targets).filter(({ kind }) => /bin|cdylib/.test(kind));
  const debugFiles = linked.map(({ name }) => `${name.replaceAll('-', '_')}.pdb`);
  assert.ok(debugFiles.length >= 3);
  assert.deepEqual(debugFiles, [...new Set(debugFiles)]);
});

// The command also holds the configuration to its schema. Phones' `dev` commands start their server by the same code.
test('`tauri dev` builds the page and serves it', async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'cardioid-dev-'));
  const runner = join(folder.path, 'runner.mjs');
  writeFileSync(runner, RUNNER, { mode: 0o755 });
  rmSync(join(root, 'gen/ui'), { recursive: true, force: true });
  await run('npx', 'tauri', 'dev', '--no-watch', '--runner', runner, '--config', 'packaging/bundle.json');
  const [page, script] = JSON.parse(readFileSync(join(folder.path, 'served.json'), 'utf8'));
  assert.match(page, /<title>Cardioid</);
  assert.equal(script, readFileSync(join(root, 'gen/ui/main.js'), 'utf8'));
});
