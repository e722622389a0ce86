import { useState } from 'preact/hooks';
import { TextField } from '../kit';

interface Props {
  label: string;
  /** `#rrggbb`. */
  value: string;
  onChange: (colour: string) => void;
}

/** A colour, typed in hex or chosen in the platform's picker. */
export function ColourField({ label, value, onChange }: Props) {
  const [refusedAt, setRefusedAt] = useState<string | null>(null);

  function commit(text: string) {
    const digits = /^#?([0-9a-f]{3}|[0-9a-f]{6})$/.exec(text.trim().toLowerCase())?.[1];
    setRefusedAt(digits ? null : value);
    if (digits) onChange(`#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`);
  }

  return (
    <TextField
      label={label}
      value={value}
      mono
      error={refusedAt === value ? 'Enter a colour like #ff8800.' : null}
      onCommit={commit}
      suffix={
        <input
          type="color"
          class="look-picker"
          aria-label={`Pick: ${label}`}
          value={value}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      }
    />
  );
}
