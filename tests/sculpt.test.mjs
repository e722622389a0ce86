// Sculpting and inspecting: by mouse in the real window, and by finger on a phone.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { fingersOf } from './support/fingers.mjs';
import { jumpTo, pressNamed, settled } from './support/fractal.mjs';
import { assertWellLaidOut } from './support/layout.mjs';
import { beginSculpting, clickForStep, pointForStep, START } from './support/sculpt.mjs';
import { openForSuite } from './support/suite.mjs';
import { openWindow, root } from './support/window.mjs';

test('eight doublings are sculpted by clicks alone, and walked back', async (context) => {
  const app = await openWindow({ size: [900, 640] });
  context.after(() => app.close());
  await beginSculpting(app, { antialias: false, source: 'native' });
  const places = [];
  for (let step = 1; step <= 8; step++) {
    await pointForStep(app, step);
    const colours = await app.execute(() => {
      const inset = document.querySelector('.proposal canvas');
      const { data } = inset.getContext('2d').getImageData(0, 0, inset.width, inset.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
    assert.ok(colours > 100, `the inset of step ${step} has ${colours} colours`);
    places.push(await clickForStep(app, step));
  }
  const depths = places.map(({ span }) => -Number(span.split('e')[1]));
  assert.ok(
    depths[7] > 200 && depths.every((depth, step) => step === 0 || depth > 1.3 * depths[step - 1]),
    `${depths}`,
  );
  await pointForStep(app, 9);
  await settled(app);
  await app.screenshot(join(root, 'test-output/screens/sculpt.png'));

  await pressNamed(app, 'Step 3');
  await app.until((re) => fractal.location.value.re === re && !fractal.state.value.flying, places[2].re);
  await pointForStep(app, 5);
  await clickForStep(app, 4);
  assert.equal(await app.execute(() => document.querySelectorAll('.sculpted-steps li').length), 5);
  await pressNamed(app, 'Undo change');
  await app.until((re) => fractal.location.value.re === re, places[7].re);
});

for (const phone of [false, true]) {
  describe(phone ? 'by finger' : 'by mouse', () => {
    let ui;
    let explorer;
    const size = phone ? [390, 844] : [1200, 600];
    openForSuite({ phone, size, pixelRatio: 1 }, (...opened) => ([ui, explorer] = opened));
    const press = (name) => explorer.button(name)[phone ? 'tap' : 'click']();
    const fact = (label, value) => ui.page.locator(`dt:text-is("${label}") + dd`).getByText(value).waitFor();

    /** Where a number is in the window, which a sheet shifts the picture in. */
    const placeOf = (re, im) =>
      ui.page.evaluate(
        async ([re, im]) => {
          const { x, y } = await fractal.positionOf({ re, im });
          const { left, top } = document.querySelector('.picture').getBoundingClientRect();
          return [left + x, top + y];
        },
        [re, im],
      );

    test('Inspect draws the orbit through the number that is pointed at, and tells what becomes of it', async () => {
      const { page } = ui;
      await press('Dive');
      await press('Inspect');
      await page.getByRole('switch', { name: 'Axes' }).click();
      await page.getByRole('switch', { name: 'Scale' }).click();
      const pointAt = (place) => (phone ? page.touchscreen.tap(...place) : page.mouse.move(...place));
      await pointAt(await placeOf('-0.6', '0.8'));
      await fact('Escape time', /^\d+ steps$/);
      const place = await placeOf('-0.12', '0.75');
      await pointAt(place);
      await fact('Period', /^3$/);
      await page.locator('.axis text', { hasText: /^−1$/ }).waitFor();
      await assertWellLaidOut(ui, 'inspect');
      const ring = await page.locator('.orbit-start path').last().boundingBox();
      assert.ok(Math.hypot(ring.x + ring.width / 2 - place[0], ring.y + ring.height / 2 - place[1]) < 1.5);
      await page.keyboard.press('Escape');
      await page.locator('.inspection').waitFor({ state: 'detached' });
    });

    if (!phone) return;
    test('a tap or a slide shows the doubling, and the button goes there', async () => {
      const { page } = ui;
      const app = { execute: (work, argument) => page.evaluate(work, argument) };
      await jumpTo(app, START);
      await press('Dive');
      await press('Sculpt');
      const before = (await explorer.settled()).location;
      await fingersOf(ui).play([0, 'touchStart', [260, 240]], [40, 'touchEnd']);
      const inset = page.locator('.proposal[aria-busy="false"] > [data-drawn="true"]');
      await inset.waitFor();
      assert.equal((await explorer.settled()).location.span, before.span);
      await press('Go there');
      await page.locator('[aria-current="step"]').getByText('Step 1').waitFor();
      await ui.until(() => !fractal.state.value.flying && fractal.status.value.phase === 'done');
      await ui.touch('touchStart', [120, 200]);
      await inset.waitFor();
      await ui.touch('touchMove', [110, 260]);
      await ui.touch('touchEnd');
      await inset.waitFor();
      await assertWellLaidOut(ui, 'sculpt');
      await press('Go there');
      await page.locator('[aria-current="step"]').getByText('Step 2').waitFor();
    });
  });
}
