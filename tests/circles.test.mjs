// The lint for circles of imports can fail, and does so only for a circle.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

function lint(files) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'cardioid-circles-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder.path, name)), { recursive: true });
    writeFileSync(join(folder.path, name), text);
  }
  const script = join(import.meta.dirname, '../scripts/circles.mjs');
  const { status, stderr } = spawnSync('node', [script, folder.path], { encoding: 'utf8' });
  return { status, stderr };
}

const RUST = { 'a/mod.rs': 'use crate::b::B;', 'b/inner.rs': 'fn f() { super::super::c::g() }' };
const SCRIPTS = { 'top/a/one.tsx': "import { b } from '../b';", 'top/b/index.ts': "export * from '../c';" };

for (const [name, files, arrow] of [
  ['a nested `use`', { ...RUST, 'c.rs': 'use crate::{d::{D, E}, a::{self, A}};' }, 'c → a, in c.rs'],
  ['a type’s path', { ...RUST, 'c.rs': 'struct C(crate::a::A);' }, 'c → a, in c.rs'],
  ['a path in a macro', { ...RUST, 'c.rs': 'fn g() { list![crate::a::f]; }' }, 'c → a, in c.rs'],
  ['an imported type', { ...SCRIPTS, 'top/c.ts': "import type { A } from './a/one';" }, 'top/c → top/a, in top/c.ts'],
]) {
  test(`a circle that is closed by ${name} is named`, () => {
    const { status, stderr } = lint(files);
    assert.equal(status, 1);
    assert.ok(stderr.includes(arrow), stderr);
  });
}

test('comments and unit tests close no circle', () => {
  const rust = { ...RUST, 'c.rs': '// use crate::a::A;\n#[cfg(test)]\nmod tests { use crate::a::A; }' };
  const scripts = { ...SCRIPTS, 'top/c.ts': "// import { a } from './a/one';" };
  for (const files of [rust, scripts]) assert.deepEqual(lint(files), { status: 0, stderr: '' });
});
