// Files in memory, which Rust reads and writes as `cardioid_library::disk`.

export interface Stored {
  bytes: Uint8Array;
  /** Milliseconds since 1970. */
  modified: number;
}

/** A file's new state. `undefined` once it has been removed. */
export type Change = [name: string, file: Stored | undefined];

/** Only these files are also on the workers' volumes. */
export const CACHE = '/cache/';

export class Volume {
  readonly files = new Map<string, Stored>();

  /** `changed` hears of every change but those that are applied. */
  constructor(private readonly changed: (change: Change) => void) {}

  /** Takes in what has changed on another volume. */
  apply(changes: Change[]): void {
    for (const [name, file] of changes) file ? this.files.set(name, file) : this.files.delete(name);
  }

  put(change: Change): void {
    this.apply([change]);
    this.changed(change);
  }

  read(name: string): Uint8Array | undefined {
    return this.files.get(name)?.bytes;
  }

  /** A browser's clock is coarse, and a file that changes must get a new time. */
  write(name: string, bytes: Uint8Array): void {
    this.put([name, { bytes, modified: Math.max(Date.now(), (this.files.get(name)?.modified ?? 0) + 1) }]);
  }

  rename(name: string, newName: string): void {
    this.put([newName, this.files.get(name)]);
    this.remove(name);
  }

  remove(name: string): void {
    this.put([name, undefined]);
  }

  stamp(name: string): Float64Array | undefined {
    const file = this.files.get(name);
    return file && Float64Array.of(file.modified, file.bytes.length);
  }

  namesStarting(prefix: string): string[] {
    return [...this.files.keys()].filter((name) => name.startsWith(prefix));
  }
}
