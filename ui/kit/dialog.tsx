import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button, IconButton } from './buttons';
import { Row } from './layout';
import './dialog.css';

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  footer?: ComponentChildren;
  children?: ComponentChildren;
}

/** What closes each open dialog, the uppermost first. */
export const openDialogs = signal<(() => void)[]>([]);

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, onClose, wide, footer, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const isPressedOutside = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Not on Close, which would look like the suggested answer.
    element?.focus();
    const close = () => element?.dispatchEvent(new Event('cancel'));
    openDialogs.value = [close, ...openDialogs.peek()];
    return () => {
      // Closing it before it is removed gives the focus back.
      element?.close();
      openDialogs.value = openDialogs.peek().filter((other) => other !== close);
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Esc closes it too, as `cancel`
    <dialog
      ref={dialog}
      class="dialog"
      tabIndex={-1}
      data-wide={wide}
      aria-labelledby={id}
      onCancel={onClose}
      onPointerDown={({ target, currentTarget }) => (isPressedOutside.current = target === currentTarget)}
      // Not before the click, which would then land on what the dialog covered.
      onClick={({ target, currentTarget }) => isPressedOutside.current && target === currentTarget && onClose()}
    >
      <div class="panel-header">
        <h2 id={id}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div class="panel-body" tabIndex={wide ? 0 : undefined}>
        {children}
      </div>
      {footer && <div class="panel-footer">{footer}</div>}
    </dialog>
  );
}

interface Question {
  title: string;
  text?: string;
  /** The label of the button that agrees. */
  action: string;
  danger?: boolean;
}

const asked = signal<(Question & { resolve: (agreed: boolean) => void }) | null>(null);

export function confirm(question: Question): Promise<boolean> {
  asked.value?.resolve(false);
  return new Promise((resolve) => {
    asked.value = { ...question, resolve };
  });
}

/** Shows what `confirm` asks. */
export function Confirmation() {
  const question = asked.value;
  if (!question) return null;
  const answer = (agreed: boolean) => () => {
    asked.value = null;
    question.resolve(agreed);
  };
  return (
    <Dialog title={question.title} onClose={answer(false)}>
      {question.text && <p class="dialog-text">{question.text}</p>}
      <Row>
        <Button onClick={answer(false)}>Cancel</Button>
        <Button variant={question.danger ? 'danger' : 'primary'} onClick={answer(true)}>
          {question.action}
        </Button>
      </Row>
    </Dialog>
  );
}
