import { computed } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type ChoiceKind, type FormulaChoice, PREVIEW_SIZE } from '../backend';
import { chooseFormula, flyTo } from '../explorer/actions';
import { location } from '../fractal';
import { Section } from '../kit';
import { choices, previews, usePreviews } from './previews';

const HEADINGS: Record<ChoiceKind, string> = {
  formula: 'Exact at any depth',
  classic: 'Classics',
  place: 'Places to start',
};

const present = computed(() => JSON.stringify(location.value?.formula));

function Tile({ choice: { kind, title, location } }: { choice: FormulaChoice }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const image = previews.value[title]?.image;
  useLayoutEffect(() => {
    if (image) canvas.current?.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  }, [image]);
  return (
    <button
      type="button"
      class="look-tile"
      title={title}
      aria-pressed={kind === 'place' ? undefined : present.value === JSON.stringify(location.formula)}
      onClick={() => (kind === 'formula' && location.formula ? chooseFormula(location.formula) : flyTo(location))}
    >
      <canvas ref={canvas} {...PREVIEW_SIZE} />
      <span>{title}</span>
    </button>
  );
}

export function Picker() {
  usePreviews();
  return (
    <>
      {[...new Set(choices.value.map(({ kind }) => kind))].map((kind) => (
        <Section key={kind} title={HEADINGS[kind]}>
          <div class="formula-grid">
            {choices.value
              .filter((choice) => choice.kind === kind)
              .map((choice) => (
                <Tile key={choice.title} choice={choice} />
              ))}
          </div>
        </Section>
      ))}
    </>
  );
}
