// The page's end of one worker. It starts with its first job, and is replaced if it fails.

import { moduleOf } from './modules';
import type { Order, Part, Report } from './protocol';
import { CACHE, type Change, type Stored, type Volume } from './volume';

/** A worker gives no memory back until it ends. */
const IDLE_MILLISECONDS = 60_000;
/** For a cancelled job to stop. */
const PATIENCE_MILLISECONDS = 3000;

/** A job that has been sent. */
export interface Errand {
  /** It has no bytes if the job was cancelled. */
  answer: Promise<Uint8Array | undefined>;
  takeProgress(): string | undefined;
  cancel(): void;
}

interface Sent {
  job: Uint8Array;
  resolve(answer?: Uint8Array): void;
  reject(error: Error): void;
  isCancelled?: boolean;
  progress?: string;
  leash?: string;
}

export class Desk {
  private worker: Worker | undefined;
  /** The worker's copy of the cache. */
  private known = new Map<string, Stored>();
  /** The first is being done. */
  private readonly sent = new Map<number, Sent>();
  private lastTicket = 0;
  private timer: number | undefined;

  constructor(
    private readonly part: Part,
    private readonly volume: Volume,
  ) {}

  send(job: Uint8Array): Errand {
    const ticket = ++this.lastTicket;
    const answer = new Promise<Uint8Array | undefined>((resolve, reject) => {
      this.sent.set(ticket, { job, resolve, reject });
    });
    this.dispatch(ticket, job);
    if (this.sent.size === 1) this.watch();
    const takeProgress = () => {
      const sent = this.sent.get(ticket);
      const progress = sent?.progress;
      if (sent) sent.progress = undefined;
      return progress;
    };
    return { answer, takeProgress, cancel: () => this.cancel(ticket) };
  }

  private post(order: Order): void {
    this.worker ??= this.startWorker();
    this.worker.postMessage(order);
  }

  private startWorker(): Worker {
    const { part } = this;
    const worker = new Worker(WORKER_FILE);
    worker.onmessage = ({ data }: MessageEvent<Report>) => this.receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      console.error(event.message);
      this.replace(event.message ? 'the browser ran out of memory, or Cardioid has a fault' : 'a worker did not start');
    };
    moduleOf(part).then(
      (module) => worker.postMessage({ kind: 'start', part, module } satisfies Order),
      ({ message }) => worker === this.worker && this.replace(message),
    );
    return worker;
  }

  private dispatch(ticket: number, job: Uint8Array): void {
    const cached = new Map([...this.volume.files].filter(([name]) => name.startsWith(CACHE)));
    const changes = [...new Set([...cached.keys(), ...this.known.keys()])]
      .filter((name) => cached.get(name) !== this.known.get(name))
      .map((name): Change => [name, cached.get(name)]);
    this.known = cached;
    this.post({ kind: 'job', ticket, job, changes });
  }

  private cancel(ticket: number): void {
    const sent = this.sent.get(ticket);
    if (!sent || sent.isCancelled) return;
    sent.isCancelled = true;
    sent.resolve();
    if (sent.leash) URL.revokeObjectURL(sent.leash);
    this.post({ kind: 'cancel', ticket });
    const [first] = this.sent.values();
    if (sent === first) this.watch();
  }

  private receive(report: Report): void {
    if (report.kind === 'change') {
      const [name, file] = report.change;
      file ? this.known.set(name, file) : this.known.delete(name);
      this.volume.put(report.change);
      return;
    }
    const sent = this.sent.get(report.ticket);
    if (!sent) return;
    if (report.kind === 'progress') {
      Object.assign(sent, { progress: report.progress, leash: report.leash });
      if (sent.isCancelled) URL.revokeObjectURL(report.leash);
    } else {
      this.sent.delete(report.ticket);
      sent.resolve(report.answer);
      this.watch();
    }
  }

  /** Ends a worker that goes on with a cancelled job, or that stays idle and is not the live view's. */
  private watch(): void {
    clearTimeout(this.timer);
    const [first] = this.sent.values();
    if (first ? !first.isCancelled : this.part === 'explorer') return;
    this.timer = setTimeout(() => this.replace('cancelled'), first ? PATIENCE_MILLISECONDS : IDLE_MILLISECONDS);
  }

  /** The job that was being done fails, and those behind it go to a new worker. */
  private replace(reason: string): void {
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    this.worker = undefined;
    this.known = new Map();
    for (const [index, [ticket, sent]] of [...this.sent].entries()) {
      if (index > 0 && !sent.isCancelled) {
        this.dispatch(ticket, sent.job);
      } else {
        this.sent.delete(ticket);
        sent.reject(new Error(reason));
      }
    }
    clearTimeout(this.timer);
  }
}
