import { useEffect } from 'preact/hooks';
import { copiesImages } from '../backend/platform';
import * as view from '../fractal';
import { copyLink } from '../gallery';
import { openPanel, useShortcut } from '../kit';
import { useLookKeys } from '../look';
import {
  aimWithKeys,
  copyPicture,
  glide,
  goBack,
  goForward,
  goHome,
  pointed,
  toggleJulia,
  turnUpright,
} from './actions';
import { removeSkew, undoStretch } from './stretch';

const PAN = 90;
const PANS: Record<string, { dx?: number; dy?: number }> = {
  ArrowLeft: { dx: PAN },
  ArrowUp: { dy: PAN },
  ArrowDown: { dy: -PAN },
  ArrowRight: { dx: -PAN },
};
const ZOOM = Math.SQRT2;
const TURN = Math.PI / 24;

const SIDE_BUTTONS: Record<number, () => unknown> = { 3: goBack, 4: goForward };

function onSideButton(event: MouseEvent) {
  const action = SIDE_BUTTONS[event.button];
  if (action) event.preventDefault();
  action?.();
}

function pan(key: string) {
  aimWithKeys();
  glide(PANS[key] ?? {});
}

/** A hand that is back on the mouse or the screen aims for itself. */
function dropAim() {
  if (pointed.value?.by === 'keys') pointed.value = null;
}

/** A preview that is on but has had no point to show appears, rather than going off unseen. */
function togglePreview() {
  const juliaPreview = aimWithKeys() || !view.settings.value.juliaPreview;
  return view.updateSettings({ juliaPreview });
}

const toggleFormula = () => (openPanel.value = openPanel.value === 'formula' ? null : 'formula');

export function ExplorerKeys() {
  const moves = { group: 'Move', repeats: true };
  useShortcut({ ...moves, keys: Object.keys(PANS), label: 'Pan', run: pan });
  useShortcut({ ...moves, keys: ['+', '=', 'PageUp'], label: 'Zoom in', run: () => glide({ scale: ZOOM }) });
  useShortcut({ ...moves, keys: ['-', '_', 'PageDown'], label: 'Zoom out', run: () => glide({ scale: 1 / ZOOM }) });
  useShortcut({ ...moves, keys: ['['], label: 'Rotate left', run: () => glide({ rotation: -TURN }) });
  useShortcut({ ...moves, keys: [']'], label: 'Rotate right', run: () => glide({ rotation: TURN }) });
  useShortcut({ group: 'Move', keys: ['u'], label: 'Turn upright', run: turnUpright });
  useShortcut({ group: 'Move', keys: ['k'], label: 'Undo the stretch', run: undoStretch });
  useShortcut({ group: 'Move', keys: ['Shift+k'], label: 'No skew', run: removeSkew });
  useShortcut({ group: 'Panels', keys: ['o'], label: 'Formula', run: toggleFormula });

  const group = 'Explore';
  useShortcut({ group, keys: ['Alt+ArrowLeft', 'Backspace', 'Mod+z'], label: 'Back', run: goBack });
  useShortcut({ group, keys: ['Alt+ArrowRight', 'Shift+Backspace', 'Mod+Shift+z'], label: 'Forward', run: goForward });
  useShortcut({ group, keys: ['Home', '0'], label: 'Reset the view', run: goHome });
  useShortcut({ group, keys: ['j'], label: 'Enter or leave a Julia set', run: toggleJulia });
  useShortcut({ group, keys: ['p'], label: 'Julia preview', run: togglePreview });
  useLookKeys();
  useShortcut({
    group: 'Keep and share',
    keys: ['Mod+c'],
    label: 'Copy the image',
    absent: !copiesImages,
    run: copyPicture,
  });
  useShortcut({ group: 'Keep and share', keys: ['Mod+l'], label: 'Copy a link', run: copyLink });

  useEffect(() => {
    addEventListener('mouseup', onSideButton);
    addEventListener('pointerdown', dropAim, true);
    return () => {
      removeEventListener('mouseup', onSideButton);
      removeEventListener('pointerdown', dropAim, true);
    };
  }, []);
  return null;
}
