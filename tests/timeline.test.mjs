// A video's timeline, edited in the window and then made by the app and by the command.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { waitFor } from './support/chromium.mjs';
import { answerDialog, jumpTo, saveAs } from './support/fractal.mjs';
import { assertWellLaidOut, stillness } from './support/layout.mjs';
import { openForSuite } from './support/suite.mjs';
import { binaries } from './support/window.mjs';

describe('the timeline', () => {
  let [ui, explorer, page] = [];
  openForSuite(
    { size: [1100, 720], pixelRatio: 1 },
    (...opened) => ([ui, explorer, page] = [...opened, opened[0].page]),
  );

  const file = (name) => join(ui.app.desktop.folder, name);
  const run = (program, ...args) => execFileSync(program, args, { env: ui.app.desktop.env, encoding: 'utf8' });
  const click = (name) => explorer.button(name).click();
  const dialog = () => page.getByRole('dialog');
  const field = (name) => dialog().getByRole('textbox', { name, exact: true });
  const playhead = () => dialog().getByRole('slider', { name: 'Playhead' });
  const shows = (text) => dialog().getByText(text).first().waitFor();

  async function enter(name, text) {
    await field(name).fill(text);
    await field(name).press('Enter');
  }

  /** The draft, once it is no longer `before`. */
  const draft = (before) =>
    waitFor(async () => {
      // It is asked for once the controls have been painted.
      await stillness(page);
      const now = await page.evaluate(() =>
        document.querySelector('.timeline-draft[aria-busy=false] canvas')?.toDataURL(),
      );
      return now !== before && now;
    }, 'another draft');

  async function openAt(place) {
    await jumpTo({ execute: (move, place) => page.evaluate(move, place) }, { ...place, iterations: 150 });
    await explorer.settled();
    await click('Export');
    await page.getByText('Video', { exact: true }).click();
    await page.getByLabel('Size').selectOption({ index: 0 });
    await click('Timeline…');
  }

  test('is scrubbed, given keyframes and a sound, saved for the command, and made into a movie', async () => {
    await openAt({ re: '-1.7548776662', im: '0.0001', span: '0.0032' });
    await enter('Duration', '4');
    await shows('0:00.0 of 0:04.0');
    const home = await draft();
    await playhead().fill('60');
    const midway = await draft(home);
    await click('Add keyframe here');
    await enter('Hue of keyframe 1', '0,5');
    await draft(midway);
    await click('Undo');
    await click('Undo');
    await waitFor(async () => (await draft()) === midway, 'the draft as it was');
    await click('Add keyframe here');

    await enter('Depth of keyframe 1', '9');
    await shows('keyframe 1 is at depth 9, and the dive ends at 3.0');
    await enter('Depth of keyframe 1', '2');
    await enter('Time of keyframe 1', '0.5');
    await enter('Hold of keyframe 1', '0.25');
    await dialog().getByRole('alert').first().waitFor({ state: 'detached' });
    await click('Show keyframe 1');
    await shows(/^0:00.5 of .* depth 2.0$/);
    await click('Play');
    await shows('0:04.0 of 0:04.0 · depth 3.0');

    run('ffmpeg', '-v', 'error', '-f', 'lavfi', '-i', 'sine=duration=1.5', file('tune.wav'));
    await click('Add soundtrack…');
    await answerDialog(ui.app, '^Choose a soundtrack', file('tune.wav'));
    await shows('of 0:01.5');
    const plain = await draft(home);
    await dialog().getByRole('switch', { name: 'Show the zoom' }).click();
    await draft(plain);
    await assertWellLaidOut(ui, 'timeline');
    await page.setViewportSize({ width: 390, height: 844 });
    await assertWellLaidOut(ui, 'timeline');
    await page.setViewportSize({ width: 1100, height: 720 });

    await click('Save…');
    await saveAs(ui.app, file('timeline.json'));
    assert.deepEqual(JSON.parse(readFileSync(file('timeline.json'), 'utf8')), {
      version: 1,
      seconds: 4,
      keyframes: [{ time: 0.5, depth: 2, hold: 0.25 }],
      readout: true,
      soundtrack: { file: 'tune.wav', setsLength: true },
    });
    const plan = run(join(binaries, 'cardioid'), 'video', '--span=1e-3', '--timeline', file('timeline.json'), '--plan');
    assert.equal(JSON.parse(plan).frames, 45);

    await click('Done');
    await click('Save video…');
    await saveAs(ui.app, file('dive.mp4'));
    const entries = ['-v', 'error', '-show_entries', 'stream=codec_name,duration', '-of', 'csv=p=0'];
    assert.deepEqual(run('ffprobe', ...entries, file('dive.mp4')).split(/\s+/, 2), ['h264,1.500000', 'aac,1.500000']);
  });

  test('opens a file or says why not, and moves a Julia constant', async () => {
    await openAt({ julia: ['-0.8', '0.156'], re: '0', im: '0', span: '4' });
    for (const [text, shown] of [
      ['{"sceonds": 2}', 'a timeline has no "sceonds"'],
      ['{"seconds": 2}', 'of 0:02.0'],
    ]) {
      writeFileSync(file('other.json'), text);
      await click('Open…');
      await answerDialog(ui.app, '^Open a timeline', file('other.json'));
      await shows(shown);
    }
    await click('Add constant');
    await enter('Imaginary part of constant 1', '0.3');
    await click('Close loop');
    await dialog().getByRole('radiogroup', { name: 'Pace' }).waitFor({ state: 'detached' });
    const first = await draft();
    await playhead().fill('30');
    const midway = await draft(first);
    await assertWellLaidOut(ui, 'timeline-julia');
    await playhead().press('End');
    assert.ok((await draft(midway)) === first, 'the loop ends where it began');
  });
});
