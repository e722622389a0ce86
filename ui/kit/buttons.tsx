import type { LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes } from 'preact';
import { describeKey } from './shortcuts';
import './buttons.css';

type NativeProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'icon' | 'label' | 'role' | 'class'> & {
  class?: string;
};

interface ButtonProps extends NativeProps {
  icon?: LucideIcon;
  variant?: 'primary' | 'quiet' | 'danger';
}

export function Button({ icon: Icon, variant, class: extra = '', children, ...native }: ButtonProps) {
  return (
    <button type="button" class={`button ${extra}`} data-variant={variant} {...native}>
      {Icon && <Icon size={16} aria-hidden />}
      {children}
    </button>
  );
}

interface IconButtonProps extends NativeProps {
  icon: LucideIcon;
  label: string;
  pressed?: boolean;
  /** Named in the tooltip; `useShortcut` does the binding. */
  shortcut?: string;
}

export function IconButton({ icon: Icon, label, pressed, shortcut, class: extra = '', ...native }: IconButtonProps) {
  return (
    <button
      type="button"
      class={`icon-button ${extra}`}
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${describeKey(shortcut).join(' ')})` : label}
      {...native}
    >
      <Icon size={18} strokeWidth={1.8} aria-hidden />
    </button>
  );
}
