// Lets the colour fit follow the view.

import { bytes, commands } from '../../backend';
import { followFit } from '../../look/colouring';

let fitting: Promise<void> | null = null;

/** Fits to the view that was planned last, and resolves when the colours have eased into place. */
export async function fitColours(): Promise<void> {
  const escapeTimes = Array.from(new Float64Array((await bytes(commands.escapeTimes())).buffer));
  while (fitting) await fitting;
  fitting = followFit(escapeTimes)
    .catch((error) => reportError(error))
    .finally(() => {
      fitting = null;
    });
  return fitting;
}

export function fitColoursIfFree(): void {
  if (!fitting) void fitColours();
}
