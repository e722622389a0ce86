import { useEffect, useRef, useState } from 'preact/hooks';
import { bytes, commands, INSET_SIZE, isCancelled } from '../backend';
import * as view from '../fractal';
import { reportError } from '../kit';
import { identity } from '../look/looks';

/** The picture of a step. That of the one before stays, dimmed, until it is drawn. */
export function Inset({ id, label }: { id: number; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [drawn, setDrawn] = useState<number | null>(null);
  const look = view.location.value && identity(view.location.value.look);

  useEffect(() => {
    let isWanted = true;
    bytes(commands.stepPicture(id)).then(
      (rgb) => {
        if (!isWanted || !canvas.current) return;
        canvas.current.getContext('2d')?.putImageData(view.imageOf(rgb, INSET_SIZE), 0, 0);
        setDrawn(id);
      },
      (error) => isWanted && !isCancelled(error) && reportError(error),
    );
    return () => {
      isWanted = false;
    };
  }, [id, look]);

  return <canvas ref={canvas} class="inset" {...INSET_SIZE} data-drawn={drawn === id} role="img" aria-label={label} />;
}
