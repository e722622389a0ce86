// The constants through which a Julia set moves, in place of a dive.

import { Plus, RefreshCw, Trash2 } from 'lucide-preact';
import type { Point } from '../backend';
import * as view from '../fractal';
import { Button, IconButton, Note, NumberField, Row, Section } from '../kit';
import { edit, rounded, timeline } from './state';

/** From one constant to the next, at first. */
const STEP = 0.03;
const PARTS = [
  ['re', 'Real'],
  ['im', 'Imaginary'],
] as const;

export function JuliaPath() {
  const [{ juliaPath, keyframes }, location] = [timeline.value, view.location.value];
  if (!location || (location.set !== 'julia' && juliaPath.length === 0)) return null;

  /** Depths mean nothing where nothing zooms. */
  function append(constant: Point) {
    const timed = keyframes.filter(({ depth }) => typeof depth !== 'number');
    edit({ juliaPath: [...juliaPath, constant], start: null, keyframes: timed });
  }

  const last = juliaPath.at(-1) ?? location.julia;
  const turn = (juliaPath.length * Math.PI) / 2;
  const beyond = (part: string, step: number) => String(rounded(Number(part) + STEP * step, 6));
  const next = { re: beyond(last.re, Math.cos(turn)), im: beyond(last.im, Math.sin(turn)) };
  const replace = (index: number, ...points: Point[]) =>
    edit({ juliaPath: timeline.peek().juliaPath.flatMap((point, other) => (other === index ? points : [point])) });
  return (
    <Section title="Julia path">
      <Note>With any constants here, the view stays and its own constant moves through them.</Note>
      {juliaPath.map((point, index) => (
        <div key={index} class="timeline-constant">
          {PARTS.map(([part, title]) => (
            <NumberField
              key={part}
              label={`${title} part of constant ${index + 1}`}
              hideLabel
              value={Number(point[part])}
              min={-100}
              max={100}
              unit={part === 'im' ? 'i' : undefined}
              onCommit={(value) => replace(index, { ...point, [part]: String(value) })}
            />
          ))}
          <IconButton icon={Trash2} label={`Remove constant ${index + 1}`} onClick={() => replace(index)} />
        </div>
      ))}
      <Row>
        <Button icon={Plus} onClick={() => append(next)}>
          Add constant
        </Button>
        <Button
          icon={RefreshCw}
          disabled={last.re === location.julia.re && last.im === location.julia.im}
          onClick={() => append(location.julia)}
        >
          Close loop
        </Button>
      </Row>
    </Section>
  );
}
