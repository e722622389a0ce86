// Measures the finder and the zoom video: node scripts/bench/dive.mjs [find|samples|frames|shimmer|memory|parts]...
// It runs target/release/cardioid, or the one named in CARDIOID, and needs ffmpeg, GNU time and taskset.

import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** At one speed and unblurred, so that the map alone is measured. */
const STEADY = '--pace even --allow-flashes';
const binary = resolve(process.env.CARDIOID ?? join(import.meta.dirname, '../../target/release/cardioid'));
const { path: cwd, remove } = mkdtempDisposableSync(join(tmpdir(), 'cardioid-dive-'));
process.on('exit', remove);

/** rust-fractal's e113. */
const DEEP = `--span 1.422222e-113
  --re -1.47981577613247326072298452597877854692240725774045369689878510139864920741002293820250517329282011227363313053159203914640783415609608168660705123082446357179491909705403381200
  --im -0.00063911193261361727152139632255671572957303918943984736047394936471220951961813321928573067036466151147195436388486168819318341208023229522609015461543581599807510715681229605`;
const SEAHORSE = '--re -0.743643887037158704752191506114774 --im 0.131825904205311970493132056385139 --span 1e-13';
const BRANCHES = '--re -0.1011 --im 0.9563 --span 1e-3';

function run(command) {
  const { status, stdout, stderr } = spawnSync('env', command, { cwd, maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(String(stderr));
  return { stdout, stderr: String(stderr) };
}

/** Gives the output, the seconds of processor time, the peak memory, and each figure of --timings. */
function cardioid(line, ...wrapper) {
  const timed = ['time', '-f', 'user %U system %S memory %M', binary];
  const { stdout, stderr } = run([...wrapper, ...timed, ...line.split(/\s+/)]);
  const figures = Object.fromEntries([...stderr.matchAll(/(\w+) \(?([\d.]+)/g)].map(([, name, n]) => [name, +n]));
  return { ...figures, stdout, processor: figures.user + figures.system, megabytes: figures.memory / 1024 };
}

const frame = (folder, number) => `${folder}/${String(number).padStart(6, '0')}.png`;
const pixels = (file) => run(['ffmpeg', '-i', file, '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-']).stdout;
const meanSize = (bytes, term) => bytes.reduce((sum, _, index) => sum + Math.abs(term(index)), 0) / bytes.length;

/** A frame's own location, rendered directly. */
function direct(file, size, samples) {
  cardioid(`render ${file} --size ${size} --samples ${samples} --backend cpu -o direct.png`);
  return pixels('direct.png');
}

const benchmarks = {
  find() {
    for (const view of [DEEP, '--span 1e-500 --re 0 --im 1', '--span 1e-3000 --re 0 --im 1']) {
      const { stdout, processor } = cardioid(`find ${view}`);
      const { period, size } = JSON.parse(stdout);
      console.log(`from ${view.split(/\s/)[1]}: period ${period}, size ${size}, ${processor.toFixed(2)} s`);
    }
  },

  // Ten seconds are enough to show every row of the map.
  samples() {
    const video = cardioid(
      `video ${DEEP} ${STEADY} --size 1280x720 --seconds 10 --fps 15 --palette classic --timings -o deep/`,
    );
    console.log(`${video.samples} frames' worth, ${video.processor.toFixed(0)} s, ${video.megabytes.toFixed(0)} MB`);
    for (const number of [0, 20, 45, 70, 95, 120, 149]) {
      const drawn = pixels(frame('deep', number));
      const [fine, coarse] = [16, 1].map((samples) => direct(frame('deep', number), '1280x720', samples));
      const [ours, theirs] = [drawn, coarse].map((other) => meanSize(fine, (at) => fine[at] - other[at]).toFixed(2));
      console.log(`frame ${number} is ${ours} from a 16-sample render; a 1-sample render is ${theirs}`);
    }
  },

  // On one core nothing overlaps, so the MP4's encoding is what it takes beyond the PNG run's other work.
  frames() {
    const line = `video ${BRANCHES} ${STEADY} --size 1280x720 --seconds 3 --backend cpu --timings -o`;
    const [png, mp4] = ['frames/', 'dive.mp4'].map((output) => cardioid(`${line} ${output}`, 'taskset', '-c', '0'));
    const each = (seconds) => `${((1000 * seconds) / png.drew).toFixed(1)} ms`;
    const encoding = mp4.all - (png.all - png.writing);
    console.log(`a frame: resampling ${each(png.resampling)}, PNG ${each(png.writing)}, H.264 ${each(encoding)}`);
  },

  // In a slow zoom the picture changes evenly, so a second difference over time is flicker.
  shimmer() {
    cardioid(
      `video ${BRANCHES} ${STEADY} --size 320x180 --seconds 300 --ease 0 --palette classic --part 30/50 -o slow/`,
    );
    const files = String(run(['ls', 'slow']).stdout)
      .match(/\d+\.png/g)
      .slice(0, 3)
      .map((name) => `slow/${name}`);
    const flicker = ([a, b, c]) => meanSize(a, (at) => a[at] - 2 * b[at] + c[at]).toFixed(2);
    const [one, sixteen] = [1, 16].map((samples) => flicker(files.map((file) => direct(file, '320x180', samples))));
    console.log(`flicker: video ${flicker(files.map(pixels))}, 1-sample renders ${one}, 16-sample renders ${sixteen}`);
  },

  memory() {
    for (const seconds of [3, 300]) {
      const video = cardioid(
        `video ${BRANCHES} ${STEADY} --size 160x90 --seconds ${seconds} --fps 60 --timings -o ${seconds}/`,
      );
      console.log(`${video.drew} frames: ${video.samples} frames' worth, ${video.megabytes.toFixed(1)} MB`);
    }
  },

  parts() {
    for (const [name, view] of Object.entries({ DEEP, SEAHORSE, BRANCHES })) {
      const line = `video ${view} ${STEADY} --size 320x180 --seconds 20 -o ${name}/ --part`;
      cardioid(`${line} 1000/1000`);
      const seconds = [1, 2, 3, 4].map((part) => cardioid(`${line} ${part}/4`).processor.toFixed(1));
      console.log(`${name.toLowerCase()}: ${seconds.join(', ')} s`);
    }
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks)) benchmarks[name]();
