// A worker: it does the jobs of one desk, in turn.

import * as explorer from 'cardioid-web/explorer';
import * as extras from 'cardioid-web/extras';
import type { Order, Report } from './protocol';
import { Volume } from './volume';

const report = (message: Report, transfer: Transferable[] = []) => postMessage(message, { transfer });
const volume = new Volume((change) => report({ kind: 'change', change }));
const waiting = new Map<number, Uint8Array>();
/** A job starts from this, so that the cancellations which have arrived are read first. */
const turns = new MessageChannel();
let hand: explorer.Hand | undefined;

/** A busy worker hears no message, and shares no memory. But it can see at once whether an object URL still exists. */
function exists(url: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open('GET', url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

turns.port1.onmessage = () => {
  const [next] = waiting;
  if (!hand || !next) return;
  const [ticket, job] = next;
  let leash: string | undefined;
  /** Where such a URL cannot be read at all, the page ends the worker instead. */
  let isLeashed = false;
  waiting.delete(ticket);
  const answer = hand.perform(job, (progress) => {
    const isFirst = !leash;
    leash ??= URL.createObjectURL(new Blob(['.'], { type: 'text/plain' }));
    const isHeld = (isFirst || isLeashed) && exists(leash);
    isLeashed ||= isHeld;
    report({ kind: 'progress', ticket, progress, leash });
    return isHeld || !isLeashed;
  });
  if (leash) URL.revokeObjectURL(leash);
  report({ kind: 'done', ticket, answer }, [answer.buffer]);
  turns.port2.postMessage(null);
};

self.onmessage = async ({ data: order }: MessageEvent<Order>) => {
  if (order.kind === 'start') {
    const { default: instantiate, Hand } = { explorer, extras }[order.part];
    await instantiate({ module_or_path: order.module }).catch(reportError);
    hand = new Hand(volume);
  } else if (order.kind === 'job') {
    volume.apply(order.changes);
    waiting.set(order.ticket, order.job);
  } else if (waiting.delete(order.ticket)) {
    report({ kind: 'done', ticket: order.ticket });
  }
  turns.port2.postMessage(null);
};
