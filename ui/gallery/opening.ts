// Files and links on their way in. Rust reads them and says what they are; this shows the outcome.

import { effect, signal } from '@preact/signals';
import { commands, events, type Imported, type Location, type Opened } from '../backend';
import * as view from '../fractal';
import { openPanel, scene, showNotes, toast } from '../kit';
import { loadLooks, setPalette, showImportedLooks } from '../look';
import { refresh, turnTo } from './state';

/** What `OpenDialog` shows. */
export const asking = signal<Extract<Opened, { kind: 'choices' | 'imported' }> | null>(null);

export async function goTo(location: Location, notes: string[]) {
  scene.value = 'fractal';
  showNotes(notes);
  await view.flyTo(location);
}

export function summary({ added, updated, duplicates, palettes, looks, refused }: Imported): string {
  const parts = [
    `${added} added`,
    updated && `${updated} updated`,
    duplicates && `${duplicates} already there`,
    palettes && `${palettes} ${palettes === 1 ? 'palette' : 'palettes'} added`,
    looks && `${looks} ${looks === 1 ? 'look' : 'looks'} added`,
    refused.length && `${refused.length} refused`,
  ];
  return parts.filter(Boolean).join(', ');
}

export async function showImported(imported: Imported) {
  openPanel.value = 'gallery';
  turnTo('gallery');
  const needsReading = imported.refused.length + imported.notes.length > 0;
  asking.value = needsReading ? { kind: 'imported', imported } : null;
  if (!needsReading) toast(summary(imported));
  await Promise.all([refresh(), imported.looks && loadLooks()]);
}

async function show(opened: Opened | null) {
  if (opened?.kind === 'place') {
    asking.value = null;
    await goTo(opened.location, opened.notes);
  } else if (opened?.kind === 'choices') asking.value = opened;
  else if (opened?.kind === 'imported') await showImported(opened.imported);
  else if (opened?.kind === 'look') {
    scene.value = 'fractal';
    await showImportedLooks([opened.saved], opened.notes);
  } else if (opened) {
    scene.value = 'fractal';
    showNotes(opened.notes);
    await setPalette(opened.gradient);
  }
}

export const openFile = () => commands.openFiles(false).then(show);
export const importFiles = () => commands.openFiles(true).then(show);
export const pasteLocation = () => commands.openClipboard().then(show);
export const findFormulas = () => commands.findFormulas().then(show);
export const addStarters = () => commands.galleryAddStarters().then(showImported);

/** Opens what the app was started with, and whatever is dropped on it or sent to it later. */
export async function startGallery() {
  await new Promise<void>((resolve) =>
    effect(function (this: { dispose(): void }) {
      if (!view.location.value) return;
      this.dispose();
      resolve();
    }),
  );
  const take = () => commands.openArrivals().then(show);
  await events.arrived.listen(take);
  await take();
}
