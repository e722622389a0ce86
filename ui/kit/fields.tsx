import { useSignal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, TargetedEvent, TargetedKeyboardEvent } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from './buttons';
import './fields.css';

interface TextFieldProps {
  label: string;
  value: string;
  onInput?: (text: string) => void;
  /** Called on Enter and on leaving the field, if the text was edited. */
  onCommit?: (text: string) => void;
  error?: string | null;
  /** Grows with its text. Enter still submits. */
  multiline?: boolean;
  mono?: boolean;
  hideLabel?: boolean;
  placeholder?: string;
  type?: 'text' | 'search';
  inputMode?: 'numeric' | 'decimal';
  disabled?: boolean;
  /** Shown inside the field, after the text: a unit or a button. */
  suffix?: ComponentChildren;
}

type TextElement = HTMLInputElement | HTMLTextAreaElement;

/** New text would drop the selection, and what is typed to replace a live value would be added to its end. */
function useLastingSelection(id: string, text: string) {
  const field = document.activeElement?.id === id ? (document.activeElement as TextElement) : null;
  const isSelected = field?.selectionStart === 0 && field.selectionEnd === field.value.length;
  useLayoutEffect(() => {
    if (isSelected) field.select();
  }, [text]);
}

export function TextField(props: TextFieldProps) {
  const { label, value, onInput, onCommit, error, multiline, mono, hideLabel, suffix } = props;
  const id = useId();
  // A field that only commits holds what is being typed; one with `onInput` is controlled by its parent.
  const draft = useSignal<string | null>(null);
  const text = onInput ? value : (draft.value ?? value);
  useLastingSelection(id, text);

  function commit() {
    if (draft.value !== null) onCommit?.(draft.value);
    draft.value = null;
  }

  /** In a field that is being edited, Esc stops the editing and not the panel, which would take the text with it. */
  function leave(event: TargetedKeyboardEvent<TextElement>) {
    const panel = event.currentTarget.closest<HTMLElement>('.panel, dialog');
    const wasEdited = draft.value !== null;
    draft.value = null;
    if (!wasEdited || !panel?.matches('.panel')) return;
    event.preventDefault();
    panel.focus({ preventScroll: true });
  }

  const shared = {
    id,
    value: text,
    placeholder: props.placeholder,
    disabled: props.disabled,
    inputMode: props.inputMode,
    spellcheck: false,
    autocomplete: 'off',
    autocapitalize: 'off' as const,
    'aria-invalid': Boolean(error),
    'aria-describedby': error ? `${id}-error` : undefined,
    onBlur: commit,
    onInput({ currentTarget }: TargetedEvent<TextElement>) {
      draft.value = currentTarget.value;
      onInput?.(currentTarget.value);
    },
    onKeyDown(event: TargetedKeyboardEvent<TextElement>) {
      if (event.key === 'Escape') leave(event);
      if (event.key !== 'Enter' || event.isComposing) return;
      commit();
      if (!multiline) return;
      event.preventDefault();
      event.currentTarget.form?.requestSubmit();
    },
  };

  return (
    <div class="field">
      <label for={id} class={hideLabel ? 'visually-hidden' : 'field-label'}>
        {label}
      </label>
      <div class="field-box" data-mono={mono} data-invalid={Boolean(error)}>
        {multiline ? (
          <div class="field-growing" data-text={text}>
            <textarea rows={1} {...shared} />
          </div>
        ) : props.type === 'search' ? (
          <input type="search" {...shared} />
        ) : (
          <input type="text" {...shared} />
        )}
        {suffix && <span class="field-suffix">{suffix}</span>}
      </div>
      {error && (
        <p id={`${id}-error`} class="field-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

interface NumberFieldProps {
  label: string;
  /** Null shows the placeholder. */
  value: number | null;
  placeholder?: string;
  min: number;
  max: number;
  integer?: boolean;
  unit?: string;
  hideLabel?: boolean;
  disabled?: boolean;
  onCommit: (value: number) => void;
  /** With this, the field may be emptied. */
  onClear?: () => void;
}

/** In a whole number, separators before groups of three digits are thousands; elsewhere a comma is the decimal mark. */
function readNumber(typed: string, integer: boolean): number {
  const text = typed.replace(/[\s_']/g, '').replace('−', '-');
  const grouped = integer && /^-?[1-9]\d{0,2}([.,]\d{3})+$/.test(text);
  return text ? Number(grouped ? text.replace(/[.,]/g, '') : text.replace(',', '.')) : Number.NaN;
}

export function NumberField(props: NumberFieldProps) {
  const { label, value, min, max, integer = false, unit, hideLabel, disabled, onCommit, onClear } = props;
  // The refused text and the complaint last until the value changes, here or elsewhere.
  const [refusal, setRefusal] = useState<{ text: string; at: number | null } | null>(null);
  if (refusal && refusal.at !== value) setRefusal(null);
  const range = `${min.toLocaleString('en')} to ${max.toLocaleString('en')}`;
  return (
    <TextField
      label={label}
      hideLabel={hideLabel}
      value={refusal?.text ?? String(value ?? '')}
      placeholder={props.placeholder}
      suffix={unit}
      disabled={disabled}
      inputMode={min < 0 ? undefined : integer ? 'numeric' : 'decimal'}
      error={refusal ? `Enter a ${integer ? 'whole ' : ''}number from ${range}.` : null}
      onCommit={(text) => {
        const number = readNumber(text, integer);
        const valid = number >= min && number <= max && (!integer || Number.isInteger(number));
        const isCleared = onClear && !text.trim();
        setRefusal(valid || isCleared ? null : { text, at: value });
        if (valid) onCommit(number);
        else if (isCleared) onClear();
      }}
    />
  );
}

interface SubmitButtonProps {
  icon?: LucideIcon;
  disabled?: boolean;
  onSubmit: () => unknown;
  children: ComponentChildren;
}

/** A panel's main action. It first takes in what is being typed, and leads to a refused field rather than go ahead. */
export function SubmitButton(props: SubmitButtonProps) {
  const latest = useRef(props);
  latest.current = props;

  async function submit({ currentTarget }: TargetedEvent<HTMLButtonElement>) {
    const panel = currentTarget.closest('.panel');
    // Safari leaves the focus in a field when a button is pressed.
    currentTarget.focus();
    // By then, what the field committed has been rendered.
    await new Promise((resolve) => setTimeout(resolve));
    const refused = panel?.querySelector<HTMLElement>('[aria-invalid=true]');
    if (refused) refused.focus();
    else if (!latest.current.disabled) await latest.current.onSubmit();
  }

  return (
    <Button variant="primary" icon={props.icon} disabled={props.disabled} onClick={submit}>
      {props.children}
    </Button>
  );
}
