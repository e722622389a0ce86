// Undoing the stretch with which a folded formula draws its deep shapes.

import { computed, signal } from '@preact/signals';
import { Scaling } from 'lucide-preact';
import { commands, isCancelled } from '../backend';
import * as view from '../fractal';
import { answered } from '../fractal/view/state';
import { Button, IconButton, Note, Row, reportError, Section, toast } from '../kit';
import { surface } from './actions';

/** The base-10 logarithm of the zoom from which shapes are stretched enough to mind. */
const STRETCHED_DEPTH = 1.5;

const stretch = computed(() => view.location.value?.skew?.stretch ?? 1);
const stretches = computed(() => view.formula.value?.stretches ?? false);
const isDeep = computed(() => (view.state.value?.depth ?? 0) >= STRETCHED_DEPTH);
const isMeasuring = signal(false);

export async function undoStretch() {
  if (isMeasuring.value) return;
  surface.value?.gestures.stop();
  isMeasuring.value = true;
  try {
    await answered();
    if (!(await commands.undoStretch())) toast('This view has no stretch to undo.');
  } catch (error) {
    if (!isCancelled(error)) reportError(error);
  } finally {
    isMeasuring.value = false;
  }
}

export function removeSkew() {
  surface.value?.gestures.stop();
  return view.removeSkew();
}

/** Over the picture, where it may be needed. */
export function StretchButton() {
  if (stretch.value === 1 && !(stretches.value && isDeep.value)) return null;
  return (
    <div class="floating unstretch">
      <IconButton
        icon={Scaling}
        label="Undo the stretch"
        shortcut="k"
        aria-busy={isMeasuring.value}
        onClick={undoStretch}
      />
    </div>
  );
}

export function Stretch() {
  if (stretch.value === 1 && !stretches.value) return null;
  const factor = Number(stretch.value.toPrecision(3)).toLocaleString('en');
  return (
    <Section title="Skew">
      <Note>
        {stretch.value === 1
          ? 'This formula draws its deep shapes stretched. A skew makes them round.'
          : `A pixel reaches ${factor} times as far in one direction as across it.`}
      </Note>
      <Row>
        <Button aria-busy={isMeasuring.value} onClick={undoStretch}>
          Undo the stretch
        </Button>
        <Button disabled={stretch.value === 1} onClick={removeSkew}>
          No skew
        </Button>
      </Row>
    </Section>
  );
}
