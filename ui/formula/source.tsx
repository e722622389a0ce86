// The text of a typed formula. Only text that is a formula reaches the picture.

import { signal } from '@preact/signals';
import { useId, useRef } from 'preact/hooks';
import { commands, type Fault } from '../backend';
import { onAnswer } from '../fractal/view/state';
import { messageOf } from '../kit';
import { editRecipe, endEdit, typed } from './recipe';

/** Half of a word is seldom meant. */
const PAUSE_MILLISECONDS = 120;

/** What has been typed. It outlives the panel, until another formula is chosen or gone back to. */
const draft = signal<{ text: string; fault: Fault | null } | null>(null);
let pause: number | undefined;

onAnswer((answer, { kind }) => {
  const isOwn = kind === 'recipe' || kind === 'continueRecipe';
  if (!isOwn && answer.formula.typed.source !== typed.peek()?.source) draft.value = null;
});

async function submit(text: string) {
  const isBlank = text.trim() === '';
  const fault = isBlank ? null : await commands.faultOf(text);
  if (draft.peek()?.text !== text) return;
  draft.value = { text, fault };
  if (!fault && !isBlank) editRecipe('source', { kind: 'source', text });
}

function type(text: string) {
  // The message stays until there is a newer one, so that the panel does not jump. Its place may have moved.
  const fault = draft.peek()?.fault;
  draft.value = { text, fault: fault ? { ...fault, from: -1, to: -1 } : null };
  clearTimeout(pause);
  pause = setTimeout(() => submit(text), PAUSE_MILLISECONDS);
}

export function Source({ source }: { source: string }) {
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const { text, fault } = draft.value ?? { text: source, fault: null };
  const place = fault && fault.from >= 0 ? fault : null;

  function showPlace() {
    area.current?.focus();
    if (place) area.current?.setSelectionRange(place.from, place.to);
  }

  return (
    <div class="field">
      <label for={id} class="visually-hidden">
        The formula’s text
      </label>
      <div class="field-box formula-source" data-mono data-invalid={Boolean(fault)}>
        {/* It lies under the text area, gives it its height, and marks the fault. */}
        <div aria-hidden>
          {place ? (
            <>
              {text.slice(0, place.from)}
              <mark>{text.slice(place.from, place.to)}</mark>
              {text.slice(place.to)}
            </>
          ) : (
            text
          )}{' '}
        </div>
        <textarea
          ref={area}
          id={id}
          value={text}
          placeholder="z^3 - z + c"
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          aria-invalid={Boolean(fault)}
          aria-describedby={fault ? `${id}-fault` : undefined}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onBlur={endEdit}
        />
      </div>
      {fault && (
        <button id={`${id}-fault`} type="button" class="field-error formula-fault" onClick={showPlace}>
          <span role="status">{messageOf(fault)}</span>
        </button>
      )}
    </div>
  );
}
