// What the explorer has to say: the first-run hint, limits, a long wait, and trouble at start-up.

import { computed, signal, useSignalEffect } from '@preact/signals';
import { X } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { Undecided } from '../backend';
import * as view from '../fractal';
import { Button, formatDuration, IconButton, isTouch, messageOf, Progress, toast } from '../kit';
import { goBack, isBlank, pinned } from './actions';
import './notices.css';

/** A wait shorter than this, in milliseconds, is shown by the ring alone. */
const LONG_WAIT = 700;

const limit = computed(() => view.state.value?.limit ?? null);
const isOffered = computed(() => Boolean(view.state.value?.offered));
const phase = computed(() => view.status.value.phase);
const undecided = computed(() => view.status.value.undecided);
const needsHint = computed(() => view.state.value !== null && !view.settings.value.hintSeen && !pinned.value);

function Notice({
  text,
  action,
  run,
  onDismiss,
}: {
  text: string;
  action: string;
  run: () => unknown;
  onDismiss?: () => unknown;
}) {
  return (
    <div class="toast floating" role="status">
      <p>{text}</p>
      <Button variant="primary" onClick={run}>
        {action}
      </Button>
      {onDismiss && <IconButton icon={X} label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

function Hint() {
  const tips = isTouch.value
    ? { Pinch: 'to zoom', Drag: 'to move', Hold: 'for a Julia set' }
    : { Scroll: 'to zoom', Drag: 'to move', 'Press ?': 'for shortcuts' };
  return (
    <div class="toast hint floating" role="status">
      {Object.entries(tips).map(([action, result]) => (
        <span key={action}>
          <strong>{action}</strong> {result}
        </span>
      ))}
      <IconButton icon={X} label="Dismiss the hint" onClick={() => view.updateSettings({ hintSeen: true })} />
    </div>
  );
}

function Clamp() {
  // It comes back with the next try to zoom in.
  const [dismissedAt, setDismissedAt] = useState<number | null>(null);
  if (dismissedAt === view.rebuffs.value) return null;
  return (
    <Notice
      text="Zooming stops here, at a width of 1e-13."
      action="Go deeper"
      run={view.goDeeper}
      onDismiss={() => setDismissedAt(view.rebuffs.value)}
    />
  );
}

function Wait({ label }: { label: string }) {
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), LONG_WAIT);
    return () => clearTimeout(timer);
  }, []);
  if (!isLong) return null;
  const { progress, secondsLeft } = view.status.value;
  const detail = secondsLeft === null ? undefined : `${formatDuration(secondsLeft)} left`;
  return (
    <div class="toast wait floating">
      <Progress label={label} value={progress} detail={detail} onCancel={() => view.cancel()} />
    </div>
  );
}

/** A limit that has been dismissed is not spoken of again in each view that it blackens. */
const dismissedLimit = signal<number | null>(null);

function Unfinished({ undecided }: { undecided: Undecided }) {
  const { iterations, isAutomatic, more } = undecided;
  if (iterations === dismissedLimit.value) return null;
  return (
    <div class="toast floating" role="status">
      <p>{view.describeUndecided(undecided)}</p>
      {!isAutomatic && <Button onClick={() => view.setIterations(null)}>Automatic</Button>}
      {more !== null && (
        <Button variant="primary" onClick={() => view.setIterations(more)}>
          Try {view.formatCount(more)}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => (dismissedLimit.value = iterations)} />
    </div>
  );
}

function Stopped() {
  return (
    <div class="toast floating" role="status">
      <p>Drawing is stopped.</p>
      {isBlank.value && view.state.value?.canBack && <Button onClick={goBack}>Go back</Button>}
      <Button variant="primary" onClick={() => view.resume()}>
        Resume
      </Button>
    </div>
  );
}

function openOffered() {
  const offered = view.state.value?.offered;
  return offered && view.flyTo(offered);
}

function endOfPrecision(): string {
  const width = Number(view.state.peek()?.width).toExponential(0);
  return `This formula’s precision ends here, at a width of ${width}. The built-in formulas go deeper.`;
}

export function Notices() {
  useSignalEffect(() => {
    if (!view.notice.value) return;
    toast(messageOf(view.notice.value), { tone: 'error', sticky: true });
    view.notice.value = null;
  });
  useSignalEffect(() => {
    void view.rebuffs.value;
    if (limit.value === 'floor') return toast('This is as deep as Cardioid goes: a width of 1e-1000000.');
    if (limit.value === 'precision') return toast(endOfPrecision());
  });

  return (
    <>
      {needsHint.value && !isOffered.value && <Hint />}
      {isOffered.value && (
        <Notice
          text="Cardioid closed unexpectedly while drawing your last view."
          action="Open it again"
          run={openOffered}
          onDismiss={() => view.dismissOffer()}
        />
      )}
      {limit.value === 'clamp' && <Clamp />}
      {phase.value === 'reference' && <Wait label="Preparing this depth" />}
      {phase.value === 'deepening' && <Wait label="Trying more iterations" />}
      {undecided.value && <Unfinished undecided={undecided.value} />}
      {phase.value === 'stopped' && <Stopped />}
      {phase.value === 'failed' && (
        <Notice text="This view could not be drawn." action="Try again" run={() => view.resume()} />
      )}
    </>
  );
}
