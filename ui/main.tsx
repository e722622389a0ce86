import { render } from 'preact';
import { App } from './app/app';
import { isCancelled } from './backend';
import { startGallery } from './gallery';
import { reportError } from './kit';

addEventListener('unhandledrejection', ({ reason }) => isCancelled(reason) || reportError(reason));
// The webview's own menu offers only Reload, except on text.
addEventListener('contextmenu', (event) => {
  const onText = (event.target as Element).matches('input, textarea') || getSelection()?.toString();
  if (!onText) event.preventDefault();
});

render(<App />, document.body);
startGallery();
