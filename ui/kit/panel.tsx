import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren, TargetedPointerEvent } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { panelReach } from './areas';
import { IconButton } from './buttons';
import { isPhone } from './media';
import './panel.css';

export type PanelName =
  | 'place'
  | 'formula'
  | 'look'
  | 'gallery'
  | 'dive'
  | 'sculpt'
  | 'inspect'
  | 'export'
  | 'settings'
  | 'about'
  | 'particles';

export const openPanel = signal<PanelName | null>(null);

export function closePanel() {
  openPanel.value = null;
}

/** How far a sheet's header must be dragged to raise, lower or close it, in CSS pixels. */
const SWIPE = 48;

interface PanelProps {
  title: string;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  /** Stays in view under the scrolling content. */
  footer?: ComponentChildren;
  children?: ComponentChildren;
}

/** A side panel, or on a phone a bottom sheet. The picture stays live beside it. */
export function Panel({ title, actions, footer, children }: PanelProps) {
  const id = useId();
  const panel = useRef<HTMLElement>(null);
  const grabbedAt = useRef<number | null>(null);
  const [pull, setPull] = useState(0);
  const [raised, setRaised] = useState(false);

  useLayoutEffect(() => {
    const opener = document.activeElement;
    panel.current?.focus({ preventScroll: true });
    // The opener may be hidden until the sheet has gone.
    return () =>
      queueMicrotask(() => {
        if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
      });
  }, []);

  useLayoutEffect(() => {
    const element = panel.current;
    if (!element) return;
    // By offsets, which ignore the opening animation and a swipe.
    const measure = () => (panelReach.value = isPhone.peek() ? element.offsetHeight : innerWidth - element.offsetLeft);
    const resizes = new ResizeObserver(measure);
    resizes.observe(element);
    resizes.observe(document.body);
    return () => {
      resizes.disconnect();
      panelReach.value = 0;
    };
  }, []);

  function grab(event: TargetedPointerEvent<HTMLElement>) {
    if (!isPhone.value || (event.target as Element).closest('button')) return;
    grabbedAt.current = event.clientY;
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function release() {
    grabbedAt.current = null;
    if (pull > SWIPE && !raised) closePanel();
    else if (Math.abs(pull) > SWIPE) setRaised(pull < 0);
    setPull(0);
  }

  return (
    <section
      ref={panel}
      class="panel floating"
      data-raised={raised}
      aria-labelledby={id}
      tabIndex={-1}
      style={{ transform: pull > 0 ? `translateY(${pull}px)` : '' }}
    >
      <header
        class="panel-header"
        onPointerDown={grab}
        onPointerMove={({ clientY }) => grabbedAt.current !== null && setPull(clientY - grabbedAt.current)}
        onLostPointerCapture={release}
      >
        <h2 id={id}>{title}</h2>
        {actions}
        <IconButton icon={X} label="Close" shortcut="Escape" onClick={closePanel} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a panel of text */}
      <div class="panel-body" tabIndex={0}>
        {children}
      </div>
      <div class="panel-fade" />
      {footer && <footer class="panel-footer">{footer}</footer>}
    </section>
  );
}
