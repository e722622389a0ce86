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
  for (const body of shown(document, '.panel-body')) {
    if (body.clientHeight < Math.min(body.scrollHeight, 80)) faults.push(`${name(body)}: has no room to scroll in`);
  }
  for (const text of shown(document, '.toast > p')) {
    const isSqueezed = text.clientWidth < 110 && text.clientHeight > 60;
    if (isSqueezed || text.scrollHeight > text.clientHeight + 1) faults.push(`${name(text)}: is squeezed`);
  }
  for (const subject of shown(document, '.export-frame, .particles-handle')) {
    const covers = surfaces.filter((one) => !one.closest('.messages, dialog') && overlap(box(one), box(subject)));
    if (covers.length > 0 || !within(box(subject), safe, Object.keys(safe))) faults.push(`${name(subject)}: is hidden`);
  }
  return surfaces.length > 0 ? faults : ['no controls are shown'];
}

export const NO_INSETS = { top: 0, right: 0, bottom: 0, left: 0 };

/** axe is slow, so each test file has it look at a screen at one size only. */
const audited = new Set();

async function audit(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `axe, ${id}: ${nodes.map(({ html }) => html).join(' ')}`);
}

/** Waits until the controls have come to rest. */
export const stillness = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    await Promise.allSettled([document.fonts.ready, ...document.getAnimations().map(({ finished }) => finished)]);
  });

/** Also leaves a screenshot in test-output/screens. */
export async function assertWellLaidOut({ page }, what, insets = NO_INSETS) {
  const { width, height } = page.viewportSize();
  await stillness(page);
  await page.screenshot({
    path: join(root, `test-output/screens/${width}x${height}-${what}.jpg`),
    scale: 'css',
    quality: 90,
  });
  const smallestTarget = (await page.evaluate(() => navigator.maxTouchPoints > 0)) ? 44 : 24;
  const faults = await page.evaluate(findFaults, { insets, smallestTarget });
  if (!audited.has(what)) faults.push(...(await audit(page)));
  audited.add(what);
  assert.deepEqual(faults, [], `${what} at ${width}x${height}:\n${faults.join('\n')}`);
}

/** The controls that lead from a panel to a second screen. */
const INNER = { Look: 'Edit', Gallery: 'Rename, tag or delete', Export: 'Video', More: 'About Cardioid' };

/** Checks the fractal with each panel of its dock in turn, and then the particle scene's own. */
export async function assertEveryScreenWellLaidOut(ui, insets) {
  const { page } = ui;
  const press = (locator) => locator.dispatchEvent('click');
  const dock = page.getByRole('navigation', { name: 'Panels' }).getByRole('button');
  const control = (name) => {
    const [button, radio] = ['button', 'radio'].map((role) =>
      page.locator('.panel').getByRole(role, { name, exact: true }),
    );
    return button.or(radio).first();
  };
  async function visit(name, inner) {
    await press(dock.getByText(name, { exact: true }));
    await page.locator('.panel').waitFor();
    await assertWellLaidOut(ui, name.toLowerCase(), insets);
    if (name === 'Look') await press(control('Palette'));
    // Phones and the site make no videos.
    if (inner && !(inner === 'Video' && (ui.server || (await page.evaluate(() => navigator.maxTouchPoints > 0))))) {
      await press(control(inner));
      await assertWellLaidOut(ui, `${name.toLowerCase()}-inner`, insets);
      if (await page.locator('dialog').isVisible()) await page.keyboard.press('Escape');
      await page.locator('dialog').waitFor({ state: 'detached' });
      if (inner === 'Video') await press(control('Picture'));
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
  await assertWellLaidOut(ui, 'particles', insets);
  await visit('Tune');
  await press(page.getByRole('button', { name: 'Play' }));
  await press(page.getByRole('radio', { name: 'Mandelbrot' }));
}
