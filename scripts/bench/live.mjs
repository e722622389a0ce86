// Times the live view in the real window at 1280x720, from both sources.
//
//   node scripts/bench/live.mjs [--source auto|native|shader] VIEW.json...
//
// A view has "re", "im" and "span", and may have "iterations" and "julia": [re, im].
// It needs `cargo build --release -p cardioid-cli`. CARDIOID_APP names the app's binary.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { configure, jumpTo, settled } from '../../tests/support/fractal.mjs';
import { binaries, openWindow } from '../../tests/support/window.mjs';

const SIZE = [1280, 720];
const MOTION_MILLISECONDS = 3000;
const { values, positionals } = parseArgs({
  options: { source: { type: 'string', multiple: true, default: ['native', 'shader'] } },
  allowPositionals: true,
});

const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)];

/** In the page: the frame times of one textured triangle over the whole window, with nothing else there. */
async function oneTriangle(duration) {
  fractal.setPaused(true);
  const hidden = [...document.body.children];
  for (const element of hidden) element.style.display = 'none';
  const canvas = Object.assign(document.createElement('canvas'), { width: innerWidth, height: innerHeight });
  document.body.append(canvas);
  const gl = canvas.getContext('webgl', { alpha: false, antialias: false, depth: false });
  const program = gl.createProgram();
  for (const [type, source] of [
    [
      gl.VERTEX_SHADER,
      'attribute vec2 c; uniform float t; varying vec2 p; void main() { p = 0.5 + c * t; gl_Position = vec4(c, 0, 1); }',
    ],
    [
      gl.FRAGMENT_SHADER,
      'precision highp float; uniform sampler2D s; varying vec2 p; void main() { gl_FragColor = texture2D(s, p); }',
    ],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  const noise = new Uint8Array(4 * innerWidth * innerHeight).map(() => 256 * Math.random());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, innerWidth, innerHeight, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
  const times = [];
  for (let frames = 0, spent = 0, last = 0; spent < duration; frames++) {
    const now = await new Promise(requestAnimationFrame);
    gl.uniform1f(gl.getUniformLocation(program, 't'), 0.4 + 0.1 * Math.sin(now / 300));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    if (frames > 10) spent += times[times.push(now - last) - 1];
    last = now;
  }
  canvas.remove();
  for (const element of hidden) element.style.display = '';
  fractal.setPaused(false);
  return times;
}

/** In the page: zooms out, drags round a circle and zooms back in, with input on every frame; then waits. */
async function moveAndRest(duration) {
  const frame = () => new Promise(requestAnimationFrame);
  const poseAt = (time) => {
    const turn = 2 * Math.PI * Math.min(Math.max(3 * time - 1, 0), 1);
    const [x, y] = [200 * Math.sin(turn), 150 * (1 - Math.cos(turn))].map(Math.round);
    return { x, y, scale: 4 ** -Math.min(3 * time, 1, 3 - 3 * time) };
  };
  const times = [];
  let [last, pose] = [await frame(), poseAt(0)];
  for (let started = last, time = 0; time < 1; ) {
    const now = await frame();
    time = Math.min((now - started) / duration, 1);
    const next = poseAt(time);
    const step = { dx: next.x - pose.x, dy: next.y - pose.y, scale: next.scale / pose.scale, rotation: 0 };
    fractal.applyGesture({ x: innerWidth / 2, y: innerHeight / 2, ...step });
    times.push(now - last);
    [last, pose] = [now, next];
  }
  const rest = performance.now();
  fractal.endGesture();
  await fractal.answered();
  // Until the frame that shows it.
  const reached = async (holds) => {
    let unsubscribe;
    await new Promise((resolve) => {
      unsubscribe = fractal.status.subscribe((status) => holds(status) && resolve());
    });
    unsubscribe();
    await frame();
    return performance.now() - rest;
  };
  const isSharp = ({ phase }) => phase === 'smoothing' || phase === 'done';
  const [coarse, sharp] = await Promise.all([reached(({ covered }) => covered), reached(isSharp)]);
  return { times, coarse, sharp };
}

function commandLineMilliseconds(app, { re, im, span, iterations, julia }) {
  const options = ['--re', re, '--im', im, '--span', span, '--iterations', String(iterations ?? 'auto')];
  if (julia) options.push('--julia', julia.join());
  options.push('--size', SIZE.join('x'), '--samples', '1', '-o', join(app.desktop.folder, 'view.png'));
  const times = [0, 1, 2].map(() => {
    const started = performance.now();
    execFileSync(join(binaries, '../release/cardioid'), ['render', ...options]);
    return performance.now() - started;
  });
  return percentile(times, 0.5);
}

const app = await openWindow({ size: SIZE });
await configure(app, { antialias: false, hintSeen: true });
await settled(app);
// A software GL compiles each shader on first use, and this desktop's cache of them starts empty.
await app.execute(moveAndRest, 1000);
await settled(app);
const triangle = await app.execute(oneTriangle, MOTION_MILLISECONDS);
const baseline = percentile(triangle, 0.95);
console.log(
  `One triangle: median ${percentile(triangle, 0.5).toFixed(0)} ms, 95th percentile ${baseline.toFixed(0)} ms`,
);
const rows = [];
for (const path of positionals) {
  const view = JSON.parse(readFileSync(path, 'utf8'));
  const commandLine = commandLineMilliseconds(app, view);
  for (const source of values.source) {
    // The first picture, and the race between the sources, come from native tiles so that they are quick.
    await configure(app, { source: source === 'shader' ? 'native' : source });
    await jumpTo(app, view);
    await settled(app);
    await configure(app, { source });
    await app.until(() => fractal.status.value.covered);
    if (source === 'shader' && !(await app.execute(() => fractal.status.value.tier))) continue;
    const { times, coarse, sharp } = await app.execute(moveAndRest, MOTION_MILLISECONDS);
    const { tier } = await settled(app);
    rows.push({
      view: basename(path, '.json'),
      source: `${source}: ${tier ?? 'tiles'}`,
      'frame median': Math.round(percentile(times, 0.5)),
      'frame 95th': Math.round(percentile(times, 0.95)),
      'x triangle': Number((percentile(times, 0.95) / baseline).toFixed(2)),
      coarse: Math.round(coarse),
      sharp: Math.round(sharp),
      'cardioid render': Math.round(commandLine),
      'sharp allowed': Math.round(1.5 * commandLine + 300),
    });
  }
}
console.table(rows);
app.close();
