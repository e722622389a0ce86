// The formula panel, on the smallest phone and in a wide window.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertWellLaidOut } from './support/layout.mjs';
import { openForSuite } from './support/suite.mjs';

for (const options of [{ size: [1100, 720] }, { size: [320, 568], phone: true, pixelRatio: 1 }]) {
  describe(`formulas at ${options.size.join(' by ')}`, () => {
    let ui, explorer, page;
    openForSuite(options, (...opened) => {
      [ui, explorer] = opened;
      page = ui.page;
    });
    const reaches = (text) => explorer.reaches(({ formula }) => formula === text);

    async function open(tab) {
      await explorer.button('Place').click();
      await page.getByRole('button', { name: /^Formula/ }).click();
      await page.getByRole('radio', { name: tab }).dispatchEvent('click');
    }

    test('the picker shows each formula and leads to it', async () => {
      await open('Choose');
      await explorer.button('Burning Ship').click();
      await reaches('burning-ship');
      await ui.until(() => {
        const isDrawn = (canvas) => canvas.getContext('2d').getImageData(0, 0, 1, 1).data[3] > 0;
        return [...document.querySelectorAll('.formula-grid canvas')].slice(0, 12).every(isDrawn);
      });
      assert.equal(await explorer.button('Burning Ship').getAttribute('aria-pressed'), 'true');
      assert.equal(await page.locator('.compass').count(), 0);
      await assertWellLaidOut(ui, 'formula-picker');
    });

    test('the hybrid editor adds, changes and moves steps, and says why it refuses opcodes', async () => {
      await page.evaluate(() => fractal.chooseFormula('mandelbrot'));
      await open('Hybrid');
      await explorer.button('Add a step').click();
      await page.getByLabel('Step 2', { exact: true }).selectOption('perpendicular-buffalo');
      await page.getByLabel('Power of step 1').selectOption('3');
      await explorer.button('Move or remove step 2').click();
      await explorer.button('Earlier').click();
      await reaches('perpendicular-buffalo,mandelbrot:3');
      await page.getByRole('switch', { name: 'Opcodes' }).click();
      const opcodes = page.getByLabel('Opcodes of step 2');
      await opcodes.fill('sqr cube');
      await opcodes.press('Enter');
      await page.getByRole('alert').getByText('"cube" is no opcode').waitFor();
      await assertWellLaidOut(ui, 'formula-steps');
      await opcodes.fill('sqr rot{30}');
      await opcodes.press('Enter');
      await reaches('perpendicular-buffalo,sqr rot{30} add');
    });
  });
}
