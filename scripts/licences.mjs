// Fails unless every dependency, on every platform, has a permissive licence or is one of the exceptions below.
//
//   node scripts/licences.mjs [NOTICES]     also writes the dependencies' licence texts, for an installer

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import satisfies from 'spdx-satisfies';

const PERMISSIVE = [
  '0BSD',
  'Apache-2.0',
  'Apache-2.0 WITH LLVM-exception',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'BSL-1.0',
  'CC0-1.0',
  'CC-BY-3.0',
  'ISC',
  'MIT',
  'OFL-1.1',
  'Unicode-3.0',
  'Zlib',
];
// MPL-2.0 binds only changes to these packages' own files. Tauri brings all but axe-core, which only tests use.
const UNDER_MPL = ['axe-core', 'cssparser', 'cssparser-macros', 'dtoa-short', 'option-ext', 'selectors'];

const root = resolve(import.meta.dirname, '..');

function crates() {
  const options = { cwd: root, maxBuffer: 1 << 28, stdio: ['ignore', 'pipe', 'inherit'] };
  const { packages } = JSON.parse(execFileSync('cargo', ['metadata', '--locked', '--format-version=1'], options));
  return packages
    .filter(({ source }) => source)
    .map(({ name, version, license, manifest_path }) => ({
      name,
      version,
      // Older crates write a choice with a slash.
      licence: license?.replace(/\s*\/\s*/g, ' OR '),
      source: `https://crates.io/crates/${name}/${version}`,
      folder: dirname(manifest_path),
    }));
}

function nodePackages() {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  return Object.entries(packages)
    .filter(([path]) => path)
    .map(([path, { version, license, dev, optional }]) => {
      const name = path.split('node_modules/').at(-1);
      const source = `https://www.npmjs.com/package/${name}/v/${version}`;
      return { name, version, licence: license, source, folder: dev || optional ? null : join(root, path) };
    });
}

function isAllowed({ name, licence }) {
  return licence && satisfies(licence, UNDER_MPL.includes(name) ? ['MPL-2.0'] : PERMISSIVE);
}

/** Each package with its source, then each distinct text once, under the packages that it came with. */
function notices(packages) {
  const texts = new Map();
  for (const { name, folder } of packages) {
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (!file.isFile() || !/^(licen[cs]e|copying|copyright|notice)/i.test(file.name)) continue;
      const text = readFileSync(join(folder, file.name), 'utf8').replaceAll('\r', '').trim();
      texts.set(text, (texts.get(text) ?? new Set()).add(name));
    }
  }
  const list = packages.map(({ name, version, licence, source }) => `${name} ${version} (${licence}) ${source}`);
  const sections = [...texts].map(([text, names]) => `${[...names].join(', ')}:\n\n${text}`);
  const heading = 'Cardioid is built with these packages, unchanged. Not all are used on every platform.';
  return `${[`${heading}\n\n${list.join('\n')}`, ...sections].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

const packages = [...crates(), ...nodePackages()];
const refused = packages.filter((dependency) => !isAllowed(dependency));
for (const { name, version, licence } of refused) console.error(`${name} ${version}: ${licence ?? 'no licence'}`);
if (refused.length > 0) process.exit(1);
console.log(`licences: all ${packages.length} dependencies are allowed`);
if (process.argv[2]) writeFileSync(process.argv[2], notices(packages.filter(({ folder }) => folder)));
