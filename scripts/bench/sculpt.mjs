// Times the inset of each of eight doublings in the real window, from the mouse's move to the frame that shows it.
//
//   node scripts/bench/sculpt.mjs
//
// The mouse moves as soon as the view has a coarse picture, so the inset competes with the rest of the drawing.
// CARDIOID_APP names the app's binary.

import { beginSculpting, clickForStep, pointForStep } from '../../tests/support/sculpt.mjs';
import { openWindow } from '../../tests/support/window.mjs';

const app = await openWindow({ size: [1280, 720] });
const rows = [];
try {
  await beginSculpting(app);
  for (let step = 1; step <= 8; step++) {
    await app.until(() => fractal.status.value.covered);
    const milliseconds = Math.round(await pointForStep(app, step));
    await clickForStep(app, step);
    const { period, span } = (await app.invoke('sculpted_steps')).steps[step];
    rows.push({ step, period, span, milliseconds });
  }
} finally {
  app.close();
}
console.table(rows);
