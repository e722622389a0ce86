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

    test('a typed formula is drawn as it is typed, and a fault is marked over the last good picture', async () => {
      await page.evaluate(() => fractal.chooseFormula('mandelbrot'));
      await open('Type');
      const [text, source] = [page.getByLabel('The formula’s text'), 'z^3 + p1*fn1(z) + c'];
      assert.equal(await text.inputValue(), 'z^2 + c');
      await text.fill('');
      await text.pressSequentially(source);
      await explorer.reaches(({ formula }) => formula.source === source);
      await text.pressSequentially(' + frob(z)');
      await page.locator('.formula-source mark').getByText('frob').waitFor({ state: 'attached' });
      await explorer.drawn();
      await assertWellLaidOut(ui, 'formula-typed');

      await page.getByLabel('fn1', { exact: true }).selectOption('tanh');
      await page.getByLabel('p1, real', { exact: true }).fill('0.5');
      await explorer.reaches(({ formula }) => formula.functions[0] === 'tanh' && formula.parameters[0][0] === 0.5);
      await explorer.drawn();
      const handle = page.getByRole('button', { name: /^p1\. Drag/ });
      await handle.hover();
      const { x, y, width, height } = await handle.boundingBox();
      await page.mouse.down();
      await page.mouse.move(x + width / 2 - 30, y + height / 2 + 20, { steps: 4 });
      await page.mouse.up();
      const pixel = Number((await explorer.state()).width) / options.size[0];
      const isDropped = ([re, im]) => Math.hypot((re - 0.5) / pixel + 30, im / pixel + 20) < 1.5;
      await explorer.reaches(({ formula }) => isDropped(formula.parameters[0]));
      await page.evaluate(() => fractal.back());
      assert.deepEqual((await explorer.state()).location.formula.parameters[0], [0.5, 0]);
      await page.evaluate(() => fractal.chooseFormula('tricorn'));
      await ui.until(() => document.querySelector('.formula-source textarea').value === 'conj(z)^2 + c');
    });
  });
}
