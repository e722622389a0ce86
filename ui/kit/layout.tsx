import { type LucideIcon, X } from 'lucide-preact';
import { type ComponentChildren, Fragment } from 'preact';
import { IconButton } from './buttons';
import './layout.css';

interface Parent {
  children?: ComponentChildren;
}

export function Section({ title, action, children }: Parent & { title?: string; action?: ComponentChildren }) {
  return (
    <div class="section">
      {title && (
        <div class="section-heading">
          <h3>{title}</h3>
          {action}
        </div>
      )}
      {children}
    </div>
  );
}

/** Its children side by side, in equal columns. */
export function Row({ children }: Parent) {
  return <div class="row">{children}</div>;
}

export function Note({ tone, children }: Parent & { tone?: 'error' }) {
  return (
    <p class="note" data-tone={tone} role={tone && 'alert'}>
      {children}
    </p>
  );
}

export function Facts({ rows }: { rows: readonly (readonly [string, ComponentChildren])[] }) {
  return (
    <dl class="facts">
      {rows.map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function Empty({ icon: Icon, title, children }: Parent & { icon: LucideIcon; title: string }) {
  return (
    <div class="empty">
      <Icon size={28} strokeWidth={1.5} aria-hidden />
      <strong>{title}</strong>
      <div class="note">{children}</div>
    </div>
  );
}

interface ProgressProps {
  label: string;
  /** From 0 to 1, or null while unknown. */
  value: number | null;
  detail?: string;
  onCancel?: () => void;
}

export function Progress({ label, value, detail, onCancel }: ProgressProps) {
  const percent = value === null ? undefined : Math.floor(value * 100);
  return (
    <div class="progress">
      <div class="progress-text">
        <span>{label}</span>
        <span class="note">{detail ?? (percent === undefined ? '' : `${percent}%`)}</span>
        <div class="progress-track" role="progressbar" aria-label={label} aria-valuenow={percent}>
          {value !== null && <div style={{ transform: `scaleX(${value})` }} />}
        </div>
      </div>
      {onCancel && <IconButton icon={X} label="Cancel" onClick={onCancel} />}
    </div>
  );
}
