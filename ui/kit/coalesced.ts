/** Wraps `work` so that calls made while it runs cause just one more run, and resolve at once. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      // In the same step as the last look at `isWanted`: a promise's `finally` would leave a gap to lose a call in.
      isRunning = false;
    }
  };
}
