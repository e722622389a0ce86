// What the page and a worker say to each other.

import type { Change } from './volume';

export type Part = 'explorer' | 'extras';

export type Order =
  | { kind: 'start'; part: Part; module: WebAssembly.Module }
  /** With what has changed in the cache since the worker's last job. */
  | { kind: 'job'; ticket: number; job: Uint8Array; changes: Change[] }
  | { kind: 'cancel'; ticket: number };

export type Report =
  /** The page revokes `leash`, an object URL, to stop the job. */
  | { kind: 'progress'; ticket: number; progress: string; leash: string }
  | { kind: 'change'; change: Change }
  /** A job that was cancelled before it began has no answer. */
  | { kind: 'done'; ticket: number; answer?: Uint8Array };
