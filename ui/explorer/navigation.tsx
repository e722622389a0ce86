import { computed } from '@preact/signals';
import { ArrowLeft, ArrowRight, House, Minus, Navigation2, Plus } from 'lucide-preact';
import * as view from '../fractal';
import { IconButton } from '../kit';
import { glide, goBack, goForward, goHome, turnUpright } from './actions';
import { StretchButton } from './stretch';
import './navigation.css';

const rotation = computed(() => (Math.round((view.location.value?.rotation ?? 0) * 10) % 3600) / 10);
const isMirrored = computed(() => view.location.value?.mirror ?? false);
const usualMirror = computed(() => view.state.value?.usualMirror ?? false);
const canBack = computed(() => view.state.value?.canBack ?? false);
const canForward = computed(() => view.state.value?.canForward ?? false);

/** It points to the top of the set as that is usually shown. A mirror flips the turned picture top to bottom. */
function Compass() {
  const isFlipped = isMirrored.value !== usualMirror.value;
  if (rotation.value === 0 && !isFlipped) return null;
  const bearing = (isFlipped ? 180 : 0) + (isMirrored.value ? -rotation.value : rotation.value);
  return (
    <div class="floating compass" style={{ '--rotation': `${bearing}deg` }}>
      <IconButton
        icon={Navigation2}
        label={isFlipped ? 'Mirrored: turn upright' : 'Turn upright'}
        shortcut="u"
        onClick={turnUpright}
      />
    </div>
  );
}

export function Navigation() {
  return (
    <>
      <StretchButton />
      <Compass />
      <div class="floating">
        <IconButton icon={ArrowLeft} label="Back" shortcut="Alt+ArrowLeft" disabled={!canBack.value} onClick={goBack} />
        <IconButton
          icon={ArrowRight}
          label="Forward"
          shortcut="Alt+ArrowRight"
          disabled={!canForward.value}
          onClick={goForward}
        />
        <IconButton icon={House} label="Reset the view" shortcut="Home" onClick={goHome} />
      </div>
      <div class="floating zoom-buttons">
        <IconButton icon={Plus} label="Zoom in" shortcut="+" onClick={() => glide({ scale: 2 })} />
        <IconButton icon={Minus} label="Zoom out" shortcut="-" onClick={() => glide({ scale: 0.5 })} />
      </div>
    </>
  );
}
