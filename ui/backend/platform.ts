// What differs between platforms, and input that comes through the shell: Linux's pinch and Android's back button.

import { onBackButtonPress } from '@tauri-apps/api/app';
import { events, type Pinch } from './bindings';

export type { Pinch };

declare const IS_WEB: boolean;

/** The site in a browser, and not an installed app. */
export const isWeb = IS_WEB;

const isAndroid = navigator.userAgent.includes('Android');

/** Android or iOS. An iPad calls itself a Mac. */
export const isMobile = isAndroid || (navigator.userAgent.includes('Mac') && navigator.maxTouchPoints > 0);

/** Video needs ffmpeg and a folder. */
export const makesVideos = !isMobile && !isWeb;

/** Before version 140, Android's WebView reports no safe-area insets, though the app is drawn under the system's bars. */
export const hidesInsets = isAndroid && !isWeb && Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1]) < 140;

/** Android's WebView, unlike its Chrome, accepts an image for the clipboard and drops it. */
export const copiesImages = !(isAndroid && /\bwv\b/.test(navigator.userAgent));

export function onNativePinch(handler: (pinch: Pinch) => void, signal: AbortSignal) {
  const listening = events.pinch.listen(({ payload }) => signal.aborted || handler(payload));
  signal.addEventListener('abort', () => listening.then((stop) => stop()));
}

/** Takes Android's back button until the returned function is called. Left alone, the button leaves the app. */
export function takeBackButton(handler: () => void): () => void {
  const listening = isAndroid ? onBackButtonPress(handler) : null;
  return () => listening?.then((listener) => listener.unregister());
}
