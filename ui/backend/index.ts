// The only folder that imports Tauri's API. Commands reject with a `CommandError`.

import type { CommandError } from './bindings';

export * from './bindings';

export function isCommandError(error: unknown): error is CommandError {
  return typeof error === 'object' && error !== null && 'code' in error && 'message' in error;
}

export function isCancelled(error: unknown): boolean {
  return isCommandError(error) && error.code === 'cancelled';
}

/** A raw answer's bytes. Android delivers small ones as an array of numbers. */
export async function bytes(answer: Promise<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await answer);
}
