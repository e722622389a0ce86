// What the tests in Chromium ask of the explorer. Positions are [x, y] in CSS pixels.

import assert from 'node:assert/strict';
import { waitFor } from './chromium.mjs';

export function explorerOf({ page, app, until }) {
  const density = () => page.evaluate(() => fractal.state.value.size.width / innerWidth);
  const explorer = {
    button: (name) => page.getByRole('button', { name, exact: true }),

    /** The view's state, once nothing moves and Rust has answered all input. */
    async settled() {
      await until(() => document.querySelector('.picture[data-moving="false"]') && isAnswered('change_view'));
      return explorer.state();
    },

    state: () => app.invoke('change_view', { change: { kind: 'nothing' } }),

    /** Waits until the location satisfies `condition`, and returns it. */
    async reaches(condition) {
      await waitFor(async () => condition((await explorer.state()).location), String(condition));
      return (await explorer.settled()).location;
    },

    /** Few iterations and no anti-aliasing: these tests are about input, and software GL is slow. */
    async lighten() {
      await until(() => window.fractal?.location.value);
      await page.evaluate(() =>
        Promise.all([fractal.updateSettings({ antialias: false }), fractal.setIterations(150)]),
      );
    },

    drawn: () => page.locator('.ring[data-phase="done"]').waitFor({ state: 'attached' }),

    /** The number under a position. */
    async numberAt([x, y]) {
      const scale = await density();
      const { re, im } = await app.invoke('locate', { position: [x * scale, y * scale] });
      return [Number(re), Number(im)];
    },

    /** Asserts that `number` lies under `position`, to within `tolerance` pixels. */
    async assertUnder(position, number, tolerance = 0.01) {
      const [here, beside] = [
        await explorer.numberAt(position),
        await explorer.numberAt([position[0] + 1, position[1]]),
      ];
      const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
      const pixels = apart(here, number) / apart(here, beside);
      assert.ok(pixels < tolerance, `the point is ${pixels} pixels from (${position})`);
      return pixels;
    },
  };
  return explorer;
}
