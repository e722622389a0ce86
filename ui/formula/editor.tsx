// The editor of typed formulas.

import { useRef } from 'preact/hooks';
import { type FormulaOutline, type RecipeEdit, TYPED_CHOICES } from '../backend';
import { Note, NumberField, Section, Select, Slider } from '../kit';
import { editRecipe, endEdit } from './recipe';
import { Source } from './source';

const FUNCTIONS = TYPED_CHOICES.functions.map((name) => ({ value: name, label: name as string }));
const PLANES = TYPED_CHOICES.planes.map(([label, value]) => ({ value: value as string, label: label as string }));
const LARGEST = 1e15;

/** A slider reaches a round number at least this far from zero. */
const reachFor = (value: number) => (Math.abs(value) <= 2 ? 2 : 10 ** Math.ceil(Math.log10(Math.abs(value))));

function Part({ index, part, value }: { index: number; part: 're' | 'im'; value: number }) {
  // A reach that followed the value would move under the hand.
  const reach = useRef(reachFor(value));
  if (Math.abs(value) > reach.current) reach.current = reachFor(value);
  const label = `p${index + 1}, ${part === 're' ? 'real' : 'imaginary'}`;
  const set = (number: number) => editRecipe(label, { kind: 'parameter', index, re: null, im: null, [part]: number });
  function enter(number: number) {
    reach.current = reachFor(number);
    set(number);
    endEdit();
  }
  return (
    <div class="formula-part">
      <Slider
        label={label}
        value={value}
        min={-reach.current}
        max={reach.current}
        step={reach.current / 200}
        onInput={set}
        onCommit={endEdit}
      />
      <NumberField label={`${label} part`} hideLabel value={value} min={-LARGEST} max={LARGEST} onCommit={enter} />
    </div>
  );
}

function choose(edit: RecipeEdit) {
  editRecipe('choice', edit);
  endEdit();
}

export function Editor({ formula: { typed, steps } }: { formula: FormulaOutline }) {
  const { source, plane, parameters, functions } = typed;
  const planes = PLANES.some(({ value }) => value === plane) ? PLANES : [{ value: plane, label: 'Its own' }, ...PLANES];
  return (
    <>
      <Section>
        <Source source={source} />
        {parameters.flatMap(([index, [re, im]]) => [
          <Part key={`re ${index}`} index={index} part="re" value={re} />,
          <Part key={`im ${index}`} index={index} part="im" value={im} />,
        ])}
        {source !== '' && (
          <div class="formula-choices">
            {functions.map(([index, present]) => (
              <Select
                key={index}
                label={`fn${index + 1}`}
                value={present}
                options={FUNCTIONS}
                onChange={(chosen) => choose({ kind: 'function', index, function: chosen })}
              />
            ))}
            <Select label="Plane" value={plane} options={planes} onChange={(text) => choose({ kind: 'plane', text })} />
          </div>
        )}
      </Section>
      <Section>
        <Note>
          Type a step, such as <code>sin(z) + c</code>, or <code>start : step, test</code> as in Fractint.{' '}
          <code>p1</code> to <code>p5</code> get sliders and points to drag, and <code>fn1</code> to <code>fn4</code> a
          choice of functions.
        </Note>
        <Note>
          {steps.length > 0
            ? 'This formula is exact at any depth.'
            : 'This formula’s precision ends at a width of about 1e-13.'}
        </Note>
      </Section>
    </>
  );
}
