import { toast } from './toasts';

export async function copyText(text: string, what: string) {
  await navigator.clipboard.writeText(text);
  toast(`${what} copied`);
}

export async function copyImage(png: Promise<Blob>) {
  // WebKit writes only while the click or key press is being handled, so it is handed the promise.
  await navigator.clipboard.write([new ClipboardItem({ 'image/png': png })]);
  toast('Image copied');
}
