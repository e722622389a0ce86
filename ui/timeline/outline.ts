// What Rust makes of a timeline at this view: its length, and what happens when.

import { useEffect, useState } from 'preact/hooks';
import { commands, isCancelled, type VideoOutline, type VideoRequest } from '../backend';
import * as view from '../fractal';
import { messageOf } from '../kit';

/** The view must rest for this long first. */
const REST_MILLISECONDS = 150;

export interface Planned {
  /** The last one that could be made, which stays while another is. */
  outline: VideoOutline | null;
  problem: string | null;
}

/** Once the component goes, Rust drops the draft too. */
export function useOutline(request: VideoRequest): Planned {
  const [planned, setPlanned] = useState<Planned>({ outline: null, problem: null });
  const { location, size } = view.state.value ?? {};
  const subject = JSON.stringify([request.timeline, request.size, request.fps, { ...location, look: null }, size]);
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(async () => {
      try {
        const outline = await commands.outlineVideo(request);
        if (isWanted) setPlanned({ outline, problem: null });
      } catch (error) {
        if (isWanted && !isCancelled(error)) setPlanned(({ outline }) => ({ outline, problem: messageOf(error) }));
      }
    }, REST_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [subject]);
  useEffect(() => () => void commands.stopDirecting(), []);
  return planned;
}

/** At a share of the length. */
export function depthAt({ depths }: VideoOutline, share: number): number {
  const place = Math.min(Math.max(share, 0), 1) * (depths.length - 1);
  const [before = 0, after = before] = depths.slice(Math.floor(place));
  return before + (after - before) * (place % 1);
}
