import type { VideoOutline } from '../backend';
import { NumberField } from '../kit';
import { edit, MOST_SECONDS, rounded, timeline } from './state';

/** Left empty, it shows the length that the dive or its soundtrack gives. */
export function LengthField({ outline }: { outline: VideoOutline | null }) {
  const { seconds, soundtrack } = timeline.value;
  const isOfSound = Boolean(soundtrack?.setsLength);
  return (
    <NumberField
      label="Duration"
      value={isOfSound ? null : seconds}
      placeholder={`${isOfSound ? 'Sound' : 'Auto'}${outline ? `: ${rounded(outline.seconds, 0)}` : ''}`}
      min={1}
      max={MOST_SECONDS}
      unit="s"
      onCommit={(seconds) => edit({ seconds, soundtrack: soundtrack && { ...soundtrack, setsLength: false } })}
      onClear={() => edit({ seconds: null })}
    />
  );
}
