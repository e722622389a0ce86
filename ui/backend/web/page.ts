// What the page does for the studio. `crates/web/src/page.rs` is the other end.

import { Desk, type Errand } from './desk';
import { emit } from './event';
import { download, pickFiles, pickFolder, takeIn } from './files';
import { volume } from './storage';

export class Page {
  readonly browser = navigator.userAgent;
  readonly site = new URL('.', location.href).href;
  readonly cores = navigator.hardwareConcurrency || 2;
  readonly pickFiles = pickFiles;
  readonly pickFolder = pickFolder;
  readonly download = download;
  private readonly desks = new Map<string, Desk>();
  private arrivals: string[] = [];
  private copying: Promise<void> | undefined;

  emit(json: string): void {
    const { event, payload } = JSON.parse(json);
    void emit(event, payload);
  }

  send(name: string, job: Uint8Array): Errand {
    const desk = this.desks.get(name) ?? new Desk(name.startsWith('Drawing') ? 'explorer' : 'extras', volume);
    this.desks.set(name, desk);
    return desk.send(job);
  }

  async receive(files: File[]): Promise<void> {
    this.arrivals = await takeIn(files);
    await emit('arrived');
  }

  get hasArrivals(): boolean {
    return this.arrivals.length > 0;
  }

  takeArrivals(): string[] {
    return this.arrivals.splice(0);
  }

  async readClipboard(): Promise<string> {
    try {
      return await navigator.clipboard.readText();
    } catch {
      throw new Error('the browser did not let Cardioid read the clipboard');
    }
  }

  writeClipboard(text: string): void {
    this.copying = (async () => navigator.clipboard.writeText(text))().catch(() => {
      throw new Error('the browser did not let Cardioid write to the clipboard');
    });
  }

  /** What a command has begun, and must not be answered before. */
  takeCopying(): Promise<void> | undefined {
    const { copying } = this;
    this.copying = undefined;
    return copying;
  }
}
