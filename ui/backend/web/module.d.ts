// What `crates/web` exports, as each of its two modules. The site's build puts the real ones in the place of these.

declare module 'cardioid-web/*' {
  export default function instantiate(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function start(page: import('./page').Page, volume: import('./volume').Volume): void;
  export function command(name: string, parameters: string): Promise<string | ArrayBuffer> | undefined;
  export class Hand {
    constructor(volume: import('./volume').Volume);
    perform(job: Uint8Array, isWanted: (progress: string) => boolean): Uint8Array<ArrayBuffer>;
  }
}

/** The names of the site's own files, each with a hash of its content. */
declare const MODULE_FILES: Record<import('./protocol').Part, string>;
declare const WORKER_FILE: string;
