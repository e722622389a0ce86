// The picker's choices, and a small picture of each. Old pictures stay until their successors come.

import { computed, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { bytes, commands, type FormulaChoice, PREVIEW_SIZE } from '../backend';
import { imageOf, location } from '../fractal';
import { attempt } from '../kit';
import { identity } from '../look';

/** What the choices depend on must rest for this long first. */
const REST_MILLISECONDS = 150;

export const choices = signal<FormulaChoice[]>([]);
/** By title, with the location that each shows. */
export const previews = signal<Record<string, { image: ImageData; shows: string }>>({});

const subject = computed(() => location.value && `${location.value.set} ${identity(location.value.look)}`);

async function draw(isWanted: () => boolean) {
  const offered = await commands.formulaChoices();
  if (isWanted()) choices.value = offered;
  for (const { title, location } of offered) {
    const shows = JSON.stringify(location);
    if (!isWanted()) return;
    if (previews.peek()[title]?.shows === shows) continue;
    const image = imageOf(await bytes(commands.placePreview(location, PREVIEW_SIZE)), PREVIEW_SIZE);
    previews.value = { ...previews.peek(), [title]: { image, shows } };
  }
}

export function usePreviews() {
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(() => attempt(draw(() => isWanted)), choices.peek().length && REST_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [subject.value]);
}
