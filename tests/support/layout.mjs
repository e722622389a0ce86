// Checks what is on the screen: nothing clipped, overlapping or too small to touch, and nothing serious for axe.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import axe from 'axe-core';
import { root } from './window.mjs';

/** Runs in the page, and returns its faults in words. */
function findFaults({ insets, smallestTarget }) {
  const faults = [];
  const name = (element) =>
    element.ariaLabel || element.textContent.trim().slice(0, 30) || element.outerHTML.slice(0, 60);
  const box = (element) => element.getBoundingClientRect();
  const shown = (scope, selector) =>
    [...scope.querySelectorAll(selector)].filter(
      (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest('.visually-hidden'),
    );
  const within = (inner, outer, sides) =>
    sides.every((side) => (inner[side] - outer[side]) * (side === 'left' || side === 'top' ? 1 : -1) > -1);
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
  const safe = {
    left: insets.left,
    top: insets.top,
    right: innerWidth - insets.right,
    bottom: innerHeight - insets.bottom,
  };

  const dialogs = shown(document, 'dialog');
  const surfaces = dialogs.length > 0 ? dialogs.slice(-1) : shown(document, '.floating');
  for (const [index, surface] of surfaces.entries()) {
    // A sheet reaches the screen's edges, but what it holds must not.
    for (const part of surface.matches('.panel') ? shown(surface, ':scope > *') : [surface]) {
      if (!within(box(part), safe, Object.keys(safe))) faults.push(`${name(surface)}: outside the safe area`);
    }
    for (const other of surfaces.slice(index + 1)) {
      if (overlap(box(surface), box(other))) faults.push(`${name(surface)}: overlaps ${name(other)}`);
    }
    for (const element of shown(surface, ':not(svg *, option)')) {
      const sides = element.closest('.panel-body') ? ['left', 'right'] : Object.keys(safe);
      if (!within(box(element), box(surface), sides)) faults.push(`${name(element)}: sticks out`);
      const holdsText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE);
      const isCut = element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1;
      if (holdsText && isCut && getComputedStyle(element).textOverflow !== 'ellipsis')
        faults.push(`${name(element)}: is cut off`);
    }
    for (const target of shown(surface, 'button, input, select, textarea, summary, [role=slider]')) {
      const { width, height } = box(target);
      if (Math.min(width, height) < smallestTarget - 0.5) faults.push(`${name(target)}: only ${width} by ${height}`);
    }
  }
  return surfaces.length > 0 ? faults : ['no controls are shown'];
}

/** Also leaves a screenshot in test-output/screens. */
export async function assertWellLaidOut({ page }, what, insets = { top: 0, right: 0, bottom: 0, left: 0 }) {
  const { width, height } = page.viewportSize();
  await page.evaluate(() =>
    Promise.allSettled([document.fonts.ready, ...document.getAnimations().map(({ finished }) => finished)]),
  );
  await page.screenshot({
    path: join(root, `test-output/screens/${width}x${height}-${what}.jpg`),
    scale: 'css',
    quality: 90,
  });
  const smallestTarget = (await page.evaluate(() => navigator.maxTouchPoints > 0)) ? 44 : 24;
  const faults = await page.evaluate(findFaults, { insets, smallestTarget });

  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
  for (const { id, impact, nodes } of violations) {
    if (impact === 'serious' || impact === 'critical')
      faults.push(`axe, ${id}: ${nodes.map(({ html }) => html).join(' ')}`);
  }
  assert.deepEqual(faults, [], `${what} at ${width}x${height}:\n${faults.join('\n')}`);
}

/** The controls that lead from a panel to a second screen. */
const INNER = { Gallery: 'Rename, tag or delete', More: 'About Cardioid' };

/** Checks the fractal with each panel of its dock in turn, and then the particle scene's own. */
export async function assertEveryScreenWellLaidOut(ui, insets) {
  const { page } = ui;
  const press = (locator) => locator.dispatchEvent('click');
  const dock = page.getByRole('navigation', { name: 'Panels' }).getByRole('button');
  async function visit(name, inner) {
    await press(dock.getByText(name, { exact: true }));
    await page.locator('.panel').waitFor();
    await assertWellLaidOut(ui, name.toLowerCase(), insets);
    if (inner) {
      await press(page.locator('.panel').getByLabel(inner).first());
      await assertWellLaidOut(ui, `${name.toLowerCase()}-inner`, insets);
      if (await page.locator('dialog').isVisible()) await page.keyboard.press('Escape');
      await page.locator('dialog').waitFor({ state: 'detached' });
    }
    await page.keyboard.press('Escape');
    await page.locator('.panel').waitFor({ state: 'detached' });
  }

  await ui.until(() => fractal.status.value.covered);
  await assertWellLaidOut(ui, 'explorer', insets);
  for (const name of await dock.allTextContents()) await visit(name, INNER[name]);
  await page.keyboard.press('?');
  await page.locator('dialog').waitFor();
  await assertWellLaidOut(ui, 'shortcuts', insets);
  await page.keyboard.press('Escape');
  await press(page.getByRole('radio', { name: 'Particles' }));
  await press(page.getByRole('button', { name: 'Pause' }));
  await visit('Tune');
  await press(page.getByRole('button', { name: 'Play' }));
  await press(page.getByRole('radio', { name: 'Mandelbrot' }));
}
