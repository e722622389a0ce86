import { computed } from '@preact/signals';
import { ArrowLeft, ArrowRight, House, Minus, Navigation2, Plus } from 'lucide-preact';
import * as view from '../fractal';
import { IconButton } from '../kit';
import { glide, goBack, goForward, goHome, setRotation } from './actions';
import './navigation.css';

const rotation = computed(() => (Math.round((view.location.value?.rotation ?? 0) * 10) % 3600) / 10);
const canBack = computed(() => view.state.value?.canBack ?? false);
const canForward = computed(() => view.state.value?.canForward ?? false);

function Compass() {
  if (rotation.value === 0) return null;
  return (
    <div class="floating compass" style={{ '--rotation': `${rotation.value}deg` }}>
      <IconButton icon={Navigation2} label="Turn upright" shortcut="u" onClick={() => setRotation(0)} />
    </div>
  );
}

export function Navigation() {
  return (
    <>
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
