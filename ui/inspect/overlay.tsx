// What is drawn over the picture. Rust gives every position, in device pixels.

import type { Axes, DrawnOrbit } from '../backend';
import { fromDevice } from '../fractal/view/canvas';
import { clearArea, pictureShift } from '../kit';
import { axes, orbit, showsAxes, showsScale } from './inspection';

/** Half an axis, in CSS pixels: past the edge of any screen. */
const REACH = 10_000;

type Position = [number, number];

function place(position: Position) {
  const { x, y } = fromDevice(position);
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

/** Light over dark, so that it shows on any colour. */
function Outlined({ d, class: name }: { d: string; class: string }) {
  return (
    <g class={name}>
      <path d={d} />
      <path d={d} />
    </g>
  );
}

function Orbit({ orbit: { lines, position } }: { orbit: DrawnOrbit }) {
  const { x, y } = fromDevice(position);
  return (
    <>
      <Outlined class="orbit-lines" d={lines.map((line) => `M${line.map(place).join('L')}`).join('')} />
      <Outlined class="orbit-points" d={lines.flatMap((line) => line.map((point) => `M${place(point)}h0`)).join('')} />
      <Outlined class="orbit-start" d={`M${x - 8} ${y}a8 8 0 1 0 16 0a8 8 0 1 0 -16 0`} />
    </>
  );
}

function AxisLines({ axes: { axes, crossing } }: { axes: Axes }) {
  const middle = fromDevice(crossing);
  return axes.map(({ direction: [across, down], ticks }, index) => {
    const line = `M${middle.x - REACH * across} ${middle.y - REACH * down}l${2 * REACH * across} ${2 * REACH * down}`;
    const marks = ticks.map(
      ({ position }) => `M${place(position)}m${-4 * down} ${4 * across}l${8 * down} ${-8 * across}`,
    );
    const isLevel = Math.abs(across) > Math.abs(down);
    return (
      <g key={index} class="axis" text-anchor={isLevel ? 'middle' : 'start'}>
        <Outlined class="axis-lines" d={line + marks.join('')} />
        {ticks.map(({ position, label }) => (
          <text key={label} {...fromDevice(position)} dx={isLevel ? 0 : 9} dy={isLevel ? 19 : 4}>
            {label.replace(/^-/, '−')}
          </text>
        ))}
      </g>
    );
  });
}

function Scale({ scale: [length, reach] }: { scale: Axes['scale'] }) {
  const [area, shift] = [clearArea.value, pictureShift.value];
  if (!area) return null;
  const [x, y] = [area.x - shift.x + 4, area.y + area.height - shift.y - 6];
  return (
    <g class="scale">
      <Outlined class="axis-lines" d={`M${x} ${y - 6}v6h${fromDevice([reach, 0]).x}v-6`} />
      <text x={x + 6} y={y - 7}>
        {length}
      </text>
    </g>
  );
}

export function Overlay() {
  return (
    <svg class="overlay inspection on-picture" aria-hidden>
      {showsAxes.value && axes.value && <AxisLines axes={axes.value} />}
      {orbit.value && <Orbit orbit={orbit.value} />}
      {showsScale.value && axes.value && <Scale scale={axes.value.scale} />}
    </svg>
  );
}

/** The whole orbit about 0, with the circle of radius 2. A deep view shows next to none of it. */
export function OrbitMap({ isMirrored }: { isMirrored: boolean }) {
  const near = (part: number) => Math.max(Math.min(part, 1e3), -1e3).toFixed(3);
  const points = (orbit.value?.points ?? []).map(([re, im]) => `${near(re)} ${near(isMirrored ? im : -im)}`);
  return (
    <svg class="orbit-map" viewBox="-2.2 -2.2 4.4 4.4" role="img" aria-label="The orbit, within the circle of radius 2">
      <circle r="2" />
      <path class="orbit-map-axes" d="M-2.2 0h4.4M0 -2.2v4.4" />
      <path class="orbit-map-lines" d={points.length > 0 ? `M${points.join('L')}` : ''} />
      <path class="orbit-map-points" d={points.map((point) => `M${point}h0`).join('')} />
    </svg>
  );
}
