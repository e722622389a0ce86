// Sculpts in the real window, with the real mouse. `app` is a window from window.mjs.

import { configure, currentLocation, jumpTo, pressNamed } from './fractal.mjs';

/** Beside a dendrite's branch point. Eight doublings from here end below 1e-200. */
export const START = { re: '-0.1010963638456', im: '0.9562865108091', span: '1e-10' };
/** From the middle of what the panel leaves free, in shares of its height. */
const SPOTS = [
  [0.2, -0.15],
  [-0.22, 0.1],
  [0.12, 0.24],
  [-0.1, -0.25],
];

export async function beginSculpting(app, settings = {}) {
  await configure(app, { hintSeen: true, ...settings });
  await jumpTo(app, START);
  await pressNamed(app, 'Dive');
  await pressNamed(app, 'Sculpt');
  await app.until(() => Boolean(document.querySelector('.proposal')));
}

/** Points at the spot for a step, and gives the milliseconds until the inset showed its doubling. */
export async function pointForStep(app, step) {
  const id = await app.findWindow('^Cardioid');
  const [width, height] = await app.execute(() => [document.querySelector('.panel').offsetLeft, innerHeight]);
  const [across, down] = SPOTS[step % SPOTS.length];
  const [x, y] = [width / 2 + across * height, (0.5 + down) * height].map(Math.round);
  await app.execute((x) => {
    window.waited = null;
    const time = async ({ clientX, timeStamp }) => {
      if (clientX !== x) return;
      removeEventListener('pointermove', time);
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector('.proposal[aria-busy="false"] > [data-drawn="true"]'));
      window.waited = performance.now() - timeStamp;
    };
    addEventListener('pointermove', time);
  }, x);
  await app.xdotool('mousemove', '--window', id, x, y);
  return app.until(() => window.waited);
}

/** Clicks, and gives the location once the view has landed in that step, which counts from 1. */
export async function clickForStep(app, step) {
  await app.xdotool('click', 1);
  await app.until(
    (name) => document.querySelector('[aria-current="step"]')?.textContent === name && !fractal.state.value.flying,
    `Step ${step}`,
  );
  return currentLocation(app);
}
