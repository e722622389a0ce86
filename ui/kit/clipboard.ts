import { toast } from './toasts';

async function copy(what: string, write: () => Promise<void>) {
  try {
    await write();
  } catch (cause) {
    const isRefusal = cause instanceof DOMException;
    throw isRefusal ? new Error('nothing was copied: the system refused the use of the clipboard', { cause }) : cause;
  }
  toast(`${what} copied`);
}

export function copyText(text: string, what: string) {
  return copy(what, () => navigator.clipboard.writeText(text));
}

/** WebKit writes only while the click or key press is being handled, so it is handed a promise of the image. */
export function copyImage(png: Promise<Blob>) {
  return copy('Image', () => navigator.clipboard.write([new ClipboardItem({ 'image/png': png })]));
}
