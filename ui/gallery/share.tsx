// The view as a link and a QR code.

import { computed, signal, useSignalEffect } from '@preact/signals';
import { Copy, Share } from 'lucide-preact';
import { commands, type SharedLink } from '../backend';
import * as view from '../fractal';
import { keepCycledColours } from '../fractal/view/colouring';
import { inTurn } from '../fractal/view/state';
import { Button, Dialog, Note, Row, toast } from '../kit';
import './share.css';

/** The blank modules that a reader needs round a code. */
const QUIET_ZONE = 4;

const shared = signal<SharedLink | null>(null);
const close = () => (shared.value = null);
const askForLink = () => inTurn(commands.sharedLink);
const restingPlace = computed(() => !view.state.value?.flying && view.location.value);

export async function share() {
  await keepCycledColours();
  shared.value = await askForLink();
}

async function refresh() {
  const fresh = await askForLink();
  if (shared.peek()) shared.value = fresh;
}

async function copy() {
  // A message would lie under the dialog.
  close();
  await commands.copyLink();
  toast('Link copied');
}

async function send({ link, isWeb }: SharedLink) {
  try {
    await navigator.share(isWeb ? { url: link } : { text: link });
  } catch (error) {
    // The user shut the system's sheet, or pressed again while it was opening.
    if (error instanceof DOMException && ['AbortError', 'InvalidStateError'].includes(error.name)) return;
    close();
    throw new Error('the system did not take the link; copy it instead', { cause: error });
  }
  close();
}

function QrCode({ modules }: { modules: boolean[][] }) {
  const side = modules.length + 2 * QUIET_ZONE;
  const path = modules.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg class="qr-code" viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`} role="img" aria-label="QR code">
      <path d={path} />
    </svg>
  );
}

function describe({ isWeb, modules }: SharedLink) {
  if (!isWeb) return 'This link opens in the Cardioid app, with every digit and this look.';
  if (!modules) return 'This place is too long for a QR code. The link holds all of it, and opens in any browser.';
  return 'Scan the code or send the link. It opens in any browser, with every digit and this look.';
}

function Shown(link: SharedLink) {
  // The colours may still be settling.
  useSignalEffect(() => {
    if (restingPlace.value) void refresh();
  });
  return (
    <Dialog title="Share this place" onClose={close}>
      <div class="share">
        {link.modules && <QrCode modules={link.modules} />}
        <div class="share-link">
          <Note>{describe(link)}</Note>
          <div class="field-box" data-mono>
            <input aria-label="Link" readOnly value={link.link} onFocus={(event) => event.currentTarget.select()} />
          </div>
          <Row>
            <Button icon={Copy} variant="primary" onClick={copy}>
              Copy link
            </Button>
            {'share' in navigator && (
              <Button icon={Share} onClick={() => send(link)}>
                Send…
              </Button>
            )}
          </Row>
        </div>
      </div>
    </Dialog>
  );
}

export function ShareDialog() {
  return shared.value && <Shown {...shared.value} />;
}
