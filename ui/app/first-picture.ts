import { effect, signal } from '@preact/signals';
import { status } from '../fractal';

/** A slow first view needs its progress bar, and a failed one its message. */
const PATIENCE_MILLISECONDS = 400;

/** Laying out and painting the controls would hold up the first picture, so they follow it. */
export const isStarted = signal(false);

const start = () => (isStarted.value = true);
setTimeout(start, PATIENCE_MILLISECONDS);
effect(() => void (status.value.covered && start()));
