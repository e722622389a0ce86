import { useRef } from 'preact/hooks';
import type { Point } from '../input';
import { attractorOnScreen, pointBesideAttractor } from './engine/camera';
import { particleSettings, update, within } from './state';

const KEY_PIXELS = 16;
const KEYS: Record<string, Point> = {
  ArrowLeft: { x: -KEY_PIXELS, y: 0 },
  ArrowRight: { x: KEY_PIXELS, y: 0 },
  ArrowUp: { x: 0, y: -KEY_PIXELS },
  ArrowDown: { x: 0, y: KEY_PIXELS },
};
/** The attractor stops this share of the picture short of its edge, where the ring could not be taken again. */
const EDGE = 0.03;

/** The ring that drags the attractor, in a picture of this size. */
export function Handle({ width, height, onGrab }: { width: number; height: number; onGrab: () => void }) {
  /** From the pointer to the ring's centre, while it is held. */
  const grip = useRef<Point | null>(null);
  const aspect = width / height;
  const share = attractorOnScreen(particleSettings.value, aspect);
  if (!share) return null;
  const [x, y] = [share.x * width, share.y * height];

  function moveTo(left: number, top: number) {
    const inside = (part: number) => Math.min(Math.max(part, EDGE), 1 - EDGE);
    const point = pointBesideAttractor(particleSettings.peek(), aspect, inside(left / width), inside(top / height));
    const part = (index: number) => within('attractor', point[index] ?? 0);
    update({ attractor: [part(0), part(1), part(2)] });
  }

  return (
    <button
      type="button"
      class="particles-handle"
      aria-label="Attractor. Drag it, or use the arrow keys."
      title="Drag the attractor"
      style={{ transform: `translate(${x}px, ${y}px)` }}
      onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
        onGrab();
        currentTarget.setPointerCapture(pointerId);
        grip.current = { x: x - clientX, y: y - clientY };
      }}
      onPointerMove={({ clientX, clientY }) =>
        grip.current && moveTo(clientX + grip.current.x, clientY + grip.current.y)
      }
      onLostPointerCapture={() => {
        grip.current = null;
      }}
      // A click leaves the focus alone, so that the space bar still pauses.
      onMouseDown={(event) => event.preventDefault()}
      // WebKitGTK ignores touch-action.
      onTouchMove={(event) => event.cancelable && event.preventDefault()}
      onKeyDown={(event) => {
        const step = KEYS[event.key];
        if (!step) return;
        event.preventDefault();
        moveTo(x + step.x, y + step.y);
      }}
    />
  );
}
