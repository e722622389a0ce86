import { render } from 'preact';
import { logFailures } from './about';
import { followAddress } from './app/address';
import { App } from './app/app';
import { askBeforeQuitting } from './app/quit';
import { isCancelled } from './backend';
import { hidesInsets, isMobile, isWeb } from './backend/platform';
import { startGallery } from './gallery';
import { reportError } from './kit';

logFailures();
addEventListener('unhandledrejection', ({ reason }) => isCancelled(reason) || reportError(reason));
// The webview's own menu offers only Reload, except on text.
addEventListener('contextmenu', (event) => {
  const onText = (event.target as Element).matches('input, textarea') || getSelection()?.toString();
  if (!onText) event.preventDefault();
});

// WebKitGTK would magnify the page under two fingers, touch-action notwithstanding.
if (!isMobile) {
  addEventListener('touchmove', (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });
  // So would Chromium under a touchpad's pinch on the controls, which it reports as the wheel with Ctrl held.
  addEventListener('wheel', (event) => event.ctrlKey && event.preventDefault(), { passive: false });
}

document.documentElement.classList.toggle('guess-insets', hidesInsets);
if (isWeb) followAddress();
render(<App />, document.body);
startGallery();
askBeforeQuitting();
