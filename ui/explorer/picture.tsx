import { computed, signal, useSignalEffect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import * as view from '../fractal';
import { attachGestures, centreOf, type GestureHandlers, type Point, type Rectangle } from '../input';
import { isTouch, openPanel, scene } from '../kit';
import { canPreview, isBlank, moving, pin, pinned, pointed, previewed, shownSet, surface } from './actions';
import { ExplorerKeys } from './keys';
import { tool } from './tool';
import './picture.css';

const box = signal<Rectangle | null>(null);
const place = computed(() => JSON.stringify({ ...view.location.value, look: null, iterations: null }));
const size = computed(() => JSON.stringify(view.state.value?.size));

function hold(point: Point | null) {
  if (tool.value) return void (point && tool.value.aim(point, 'hold'));
  pin(point ? null : pointed.value);
  pointed.value = point && { ...point, by: 'hold' };
}

/** After a resize the pinned constant, and the middle, lie under other pixels. */
async function followResize() {
  const [before, canvas] = [pinned.peek(), surface.peek()?.canvas];
  if (canvas && pointed.peek()?.by === 'keys') pointed.value = { ...centreOf(canvas), by: 'keys' };
  if (!before) return;
  const position = await view.positionOf(await before.constant);
  if (pinned.peek()?.constant === before.constant) pinned.value = { ...before, ...position };
}

const handlers: GestureHandlers = {
  move: view.applyGesture,
  begin() {
    moving.value = true;
    pinned.value = null;
  },
  rest() {
    moving.value = false;
    view.endGesture();
    if (!view.settings.value.hintSeen) view.updateSettings({ hintSeen: true });
  },
  hover(point) {
    view.setFocus(point);
    pointed.value = point && { ...point, by: 'mouse' };
    if (point && !moving.value) tool.value?.aim(point, 'mouse');
  },
  tap(point, by) {
    if (tool.value) return tool.value.tap(point, by);
    const canPin = canPreview.value && view.settings.value.juliaPreview && !isTouch.value;
    pin(canPin && !pinned.value ? point : null);
  },
  // Where there is nothing to preview, or no room for it, a long press is a slow drag.
  get hold() {
    return tool.value || (canPreview.value && openPanel.value !== 'export') ? hold : undefined;
  },
  box: (rectangle) => (box.value = rectangle),
};

function Marks() {
  const frame = box.value;
  const mark = pinned.value ?? (pointed.value?.by === 'mouse' ? null : previewed.value);
  return (
    <>
      {frame && (
        <div
          class="zoom-box"
          style={{ left: `${frame.x}px`, top: `${frame.y}px`, width: `${frame.width}px`, height: `${frame.height}px` }}
        />
      )}
      {mark && <div class="pin" style={{ left: `${mark.x}px`, top: `${mark.y}px` }} />}
    </>
  );
}

/** The fractal's canvas. It stays mounted behind the particle scene, so that coming back redraws nothing. */
export function Picture() {
  const element = useRef<HTMLCanvasElement>(null);
  const shown = scene.value === 'fractal';

  useLayoutEffect(() => {
    const canvas = element.current;
    if (!canvas) return;
    view.mount(canvas);
    surface.value = { canvas, gestures: attachGestures(canvas, handlers) };
  }, []);

  useSignalEffect(() => void view.setPaused(scene.value !== 'fractal'));
  useSignalEffect(() => void (size.value && followResize()));
  // A pin belongs to the view that it was put in.
  useSignalEffect(() => {
    void place.value;
    pinned.value = null;
  });

  return (
    <>
      <canvas
        ref={element}
        class="picture"
        data-shown={shown}
        data-blank={isBlank}
        data-moving={moving}
        role="img"
        aria-label={shownSet.value === 'julia' ? 'A Julia set' : `The ${view.formula.value?.title ?? 'Mandelbrot'} set`}
      />
      {shown && <Marks />}
      {shown && <ExplorerKeys />}
    </>
  );
}
