// A small picture of the frame under the playhead. One frame is asked for at a time, and always the latest.

import { useEffect, useRef, useState } from 'preact/hooks';
import { bytes, commands, isCancelled, type VideoRequest } from '../backend';
import { messageOf, Note, Progress } from '../kit';

/** A frame that takes longer than this shows its progress. */
const PATIENCE_MILLISECONDS = 400;

interface Wish {
  request: VideoRequest;
  share: number;
}

async function draw(canvas: HTMLCanvasElement | null, { request, share }: Wish) {
  const answer = await bytes(commands.draftFrame(request, share));
  const width = new DataView(answer.buffer).getUint32(0, true);
  const image = new ImageData(new Uint8ClampedArray(answer.buffer, 4), width);
  if (!canvas) return;
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}

export function Draft(wish: Wish) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const queue = useRef<{ wish: Wish | null; isRunning: boolean }>({ wish: null, isRunning: false }).current;
  const [isBusy, setBusy] = useState(true);
  const [progress, setProgress] = useState<number | null>(null);
  const [problem, setProblem] = useState<string | null>(null);

  async function work() {
    queue.isRunning = true;
    setBusy(true);
    for (let next = queue.wish; next; next = queue.wish) {
      queue.wish = null;
      let isDone = false;
      const watch = setInterval(async () => {
        const { phase, share } = await commands.directingProgress();
        if (!isDone) setProgress(phase === 'waiting' ? 0 : share);
      }, PATIENCE_MILLISECONDS);
      await draw(canvas.current, next).then(
        () => setProblem(null),
        (error) => setProblem(isCancelled(error) ? null : messageOf(error)),
      );
      isDone = true;
      clearInterval(watch);
      setProgress(null);
    }
    queue.isRunning = false;
    setBusy(false);
  }

  useEffect(() => {
    queue.wish = wish;
    if (!queue.isRunning) void work();
    return () => {
      queue.wish = null;
    };
  }, [JSON.stringify(wish)]);

  return (
    <div class="timeline-draft" aria-busy={isBusy}>
      <canvas ref={canvas} role="img" aria-label="Draft of the frame" />
      {problem ? (
        <Note tone="error">{problem}</Note>
      ) : (
        progress !== null && (
          <Progress label="Drawing the draft" value={progress > 0 && progress < 1 ? progress : null} />
        )
      )}
    </div>
  );
}
