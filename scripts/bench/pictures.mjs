// Measures exports from the command line: node scripts/bench/pictures.mjs antialiasing|png|looks|poster [VIEW.json...]
// A view is {re, im, span, iterations, julia?}. CARDIOID names the command; the default is the release build.

import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { PNG } from 'pngjs';

const root = resolve(import.meta.dirname, '../..');
const command = process.env.CARDIOID ?? join(root, 'target/release/cardioid');
const { path: folder, remove } = mkdtempDisposableSync(join(tmpdir(), 'cardioid-bench-'));
process.on('exit', remove);
const output = join(folder, 'picture.png');

const [benchmark, ...given] = process.argv.slice(2);
const own = join(root, 'crates/render/tests/views');
const paths = given.length
  ? given
  : readdirSync(own).flatMap((name) => (name.endsWith('.json') ? join(own, name) : []));
const views = paths.map((path) => ({ ...JSON.parse(readFileSync(path, 'utf8')), name: basename(path, '.json') }));

function run(program, args) {
  // With a data folder of its own, so that no kept orbit can answer.
  const env = { ...process.env, CARDIOID_HOME: mkdtempSync(join(folder, 'home-')) };
  const started = performance.now();
  const { status, stderr, error } = spawnSync(program, args, { encoding: 'utf8', env });
  if (status !== 0) throw error ?? new Error(`${program} failed: ${stderr}`);
  return { seconds: (performance.now() - started) / 1000, stderr };
}

/** Seconds for the middle `width` pixels of a view that is 1600 wide. */
function render({ re, im, span, iterations, julia }, width, ...options) {
  const [mantissa, exponent = 0] = span.toLowerCase().split('e');
  const place = ['--re', re, '--im', im, '--span', `${(mantissa * width) / 1600}e${exponent}`];
  if (julia) place.push('--julia', julia.join());
  const size = ['--size', `${width}x${(width * 9) / 16}`, '--iterations', String(iterations)];
  rmSync(output, { force: true });
  return run(command, ['render', ...place, ...size, '--backend', 'cpu', ...options, '-o', output]).seconds;
}

const picture = () => PNG.sync.read(readFileSync(output));
const fastest = (runs, measure) => Math.min(...Array.from({ length: runs }, measure));
const report = ({ name }, ...cells) => console.log(name.padEnd(22), ...cells);

function decibels({ data }, reference) {
  const squares = data.reduce((sum, byte, at) => sum + (byte - reference.data[at]) ** 2, 0);
  return 10 * Math.log10((255 ** 2 * data.length * 0.75) / squares);
}

const benchmarks = {
  /** WIDTH sets the crop, and 1600 is the whole view. TIME_ONLY skips the slow reference. */
  antialiasing() {
    const width = Number(process.env.WIDTH ?? 320);
    for (const view of views) {
      const [adaptive, uniform] = ['auto', '16'].map((samples) => ({
        seconds: fastest(2, () => render(view, width, '--samples', samples)),
        pixels: picture(),
      }));
      const times = `${adaptive.seconds.toFixed(2)} s, ${(uniform.seconds / adaptive.seconds).toFixed(2)}x uniform 16`;
      const reference = !process.env.TIME_ONLY && render(view, width, '--samples', '256') && picture();
      const [ours, theirs] = reference ? [adaptive, uniform].map(({ pixels }) => decibels(pixels, reference)) : [];
      report(view, times, reference ? `; ${ours.toFixed(1)} dB, ${(ours - theirs).toFixed(2)} from uniform 16` : '');
    }
  },

  /** pngjs picks a filter for each row, and deflates with Node's zlib. */
  png() {
    for (const view of views) {
      const ratios = [['--samples', '1', '--palette', 'classic'], []].map((options) => {
        render(view, 1600, ...options);
        const plain = PNG.sync.write(picture(), { colorType: 2, deflateLevel: 6, deflateStrategy: 0 });
        return (statSync(output).size / plain.length).toFixed(2);
      });
      report(view, `classic ${ratios[0]}x, default ${ratios[1]}x zlib level 6`);
    }
  },

  looks() {
    for (const view of views) {
      const ratios = ['1', 'auto'].map((samples) => {
        const time = (look) => fastest(2, () => render(view, 1600, '--samples', samples, '--look', look));
        const [classic, lapis] = ['classic', 'lapis'].map(time);
        return `samples ${samples}: ${classic.toFixed(3)} s, default ${(lapis / classic).toFixed(2)}x;`;
      });
      report(view, ...ratios);
    }
  },

  /** Home at a tenth of the pixels, then at 1.3 gigapixels. It needs GNU time and pngcheck. */
  poster() {
    for (const [width, height] of [
      [13446, 9589],
      [42520, 30324],
    ]) {
      const args = [
        '-f',
        '%M',
        command,
        'render',
        '--size',
        `${width}x${height}`,
        '--iterations',
        '1000',
        '-o',
        output,
      ];
      const { seconds, stderr } = run('time', args);
      const perPixel = ((seconds * 1e9) / width / height).toFixed(1);
      const sizes = `peak ${Math.round(stderr.trim().split('\n').at(-1) / 1024)} MB, file ${Math.round(statSync(output).size / 1e6)} MB`;
      console.log(`${width}x${height}: ${seconds.toFixed(1)} s, ${perPixel} ns a pixel, ${sizes}`);
      run('pngcheck', [output]);
    }
  },
};

if (!Object.hasOwn(benchmarks, benchmark)) throw new Error(`name one of: ${Object.keys(benchmarks).join(', ')}`);
benchmarks[benchmark]();
