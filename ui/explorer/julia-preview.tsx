import { computed, useSignal, useSignalEffect } from '@preact/signals';
import { useRef } from 'preact/hooks';
import * as view from '../fractal';
import { Button } from '../kit';
import { enterJulia, pinned, pointed, shownSet } from './actions';
import './julia-preview.css';

const SIZE = { width: 176, height: 132 };

const previewed = computed(() => {
  if (shownSet.value !== 'mandelbrot') return null;
  return pinned.value ?? (pointed.value?.held || view.settings.value.juliaPreview ? pointed.value : null);
});
const isShown = computed(() => previewed.value !== null);
const isHeld = computed(() => pointed.value?.held);

let lastAtRest: unknown;
/** Changes when another view or look has come to rest under the cursor. */
const atRest = computed(() => {
  if (['smoothing', 'done'].includes(view.status.value.phase)) lastAtRest = view.location.value;
  return lastAtRest;
});

/** Enough digits to recognise the constant by. */
function abridge({ re, im }: { re: string; im: string }): string {
  const digits = (part: string) => Math.abs(Number(part)).toFixed(4);
  return `${re.startsWith('-') ? '−' : ''}${digits(re)} ${im.startsWith('-') ? '−' : '+'} ${digits(im)}i`;
}

function Card() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const constant = useSignal('');
  const density = Math.min(devicePixelRatio, 2);

  useSignalEffect(() => {
    const point = previewed.value;
    void atRest.value;
    if (!point || !canvas.current) return;
    view.drawJuliaPreview(canvas.current, point.x, point.y).then((drawn) => {
      if (drawn) constant.value = abridge(drawn);
    });
  });

  return (
    <figure class="julia-preview floating" data-pinned={pinned.value !== null}>
      <canvas
        ref={canvas}
        width={SIZE.width * density}
        height={SIZE.height * density}
        role="img"
        aria-label="Julia preview"
      />
      <figcaption>{constant}</figcaption>
      {pinned.value ? (
        <Button variant="primary" onClick={() => enterJulia(pinned.value)}>
          Enter this Julia set
        </Button>
      ) : (
        <p>{isHeld.value ? 'Slide to explore' : 'Click to pin, J to enter'}</p>
      )}
    </figure>
  );
}

/** The Julia set whose constant is the point under the cursor. */
export function JuliaPreview() {
  return isShown.value ? <Card /> : null;
}
