// A typed formula's parameters, as points on the picture that can be dragged.

import { useSignal, useSignalEffect } from '@preact/signals';
import type { TargetedPointerEvent } from 'preact';
import { useRef } from 'preact/hooks';
import { moving } from '../explorer/actions';
import * as view from '../fractal';
import type { Point } from '../input';
import { windowSize } from '../kit';
import { editRecipe, endEdit, typed } from './recipe';

const KEY_PIXELS = 4;
const KEYS: Record<string, Point> = {
  ArrowLeft: { x: -KEY_PIXELS, y: 0 },
  ArrowRight: { x: KEY_PIXELS, y: 0 },
  ArrowUp: { x: 0, y: -KEY_PIXELS },
  ArrowDown: { x: 0, y: KEY_PIXELS },
};

function Handle({ index }: { index: number }) {
  const position = useSignal<Point | null>(null);
  /** From the pointer to the handle, while it is held. */
  const grip = useSignal<Point | null>(null);
  const asked = useRef(0);

  useSignalEffect(() => {
    const [re = 0, im = 0] = typed.value?.parameters.find(([other]) => other === index)?.[1] ?? [];
    const question = ++asked.current;
    if (!view.state.value || grip.value) return;
    void view.positionOf({ re: String(re), im: String(im) }).then((answer) => {
      if (question === asked.current) position.value = answer;
    });
  });

  async function moveTo({ x, y }: Point) {
    position.value = { x, y };
    const { re, im } = await view.juliaConstant(x, y);
    editRecipe(`p${index + 1}`, { kind: 'parameter', index, re: Number(re), im: Number(im) });
  }

  const at = position.value;
  const { width, height } = windowSize.value;
  const isInSight = at && at.x >= 0 && at.x <= width && at.y >= 0 && at.y <= height;
  if (!at || moving.value || !(isInSight || grip.value)) return null;

  function grab({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>) {
    currentTarget.setPointerCapture(pointerId);
    endEdit();
    grip.value = at && { x: at.x - clientX, y: at.y - clientY };
  }

  return (
    <button
      type="button"
      class="formula-handle"
      aria-label={`p${index + 1}. Drag it, or use the arrow keys.`}
      style={{ transform: `translate(${at.x}px, ${at.y}px)` }}
      onPointerDown={grab}
      onPointerMove={({ clientX, clientY }) =>
        grip.value && moveTo({ x: clientX + grip.value.x, y: clientY + grip.value.y })
      }
      onLostPointerCapture={() => (grip.value = null)}
      onKeyDown={(event) => {
        const step = KEYS[event.key];
        if (!step) return;
        event.preventDefault();
        void moveTo({ x: at.x + step.x, y: at.y + step.y });
      }}
    >
      <span>p{index + 1}</span>
    </button>
  );
}

export function Handles() {
  return (
    <>
      {typed.value?.parameters.map(([index]) => (
        <Handle key={index} index={index} />
      ))}
    </>
  );
}
