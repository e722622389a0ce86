import { EyeOff, Images, Info, Keyboard, Maximize, Orbit, Pointer } from 'lucide-preact';
import { copiesImages, isMobile } from '../backend/platform';
import { copyPicture } from '../explorer/actions';
import * as view from '../fractal';
import {
  Button,
  closePanel,
  controlsHidden,
  IconButton,
  Note,
  openPanel,
  Panel,
  Section,
  Segmented,
  Switch,
  scene,
} from '../kit';
import { toggleFullscreen } from './fullscreen';
import { shortcutsShown } from './shortcut-sheet';
import './settings-panel.css';

const SOURCES = [
  { value: 'auto', label: 'Fastest' },
  { value: 'shader', label: 'WebGL' },
  { value: 'native', label: 'Native' },
] as const;

function hideControls() {
  closePanel();
  controlsHidden.value = true;
}

function FractalSettings() {
  const { deepZoom, antialias, juliaPreview, source } = view.settings.value;
  return (
    <>
      <Section>
        <Switch
          label="Deep zoom"
          hint="Carry on past a width of 1e-13, to 1e-1000000"
          checked={deepZoom}
          onChange={(deepZoom) => view.updateSettings({ deepZoom })}
        />
        <Switch
          label="Smooth edges"
          hint="Anti-alias the picture while it is at rest"
          checked={antialias}
          onChange={(antialias) => view.updateSettings({ antialias })}
        />
        {!isMobile && (
          <Switch
            label="Julia preview"
            hint="Show the Julia set under the cursor"
            checked={juliaPreview}
            onChange={(juliaPreview) => view.updateSettings({ juliaPreview })}
          />
        )}
      </Section>
      <Section>
        <Segmented
          label="Renderer"
          value={source}
          options={SOURCES}
          onChange={(source) => view.updateSettings({ source })}
        />
        <Note>Both draw the same picture. Views beyond WebGL’s reach are always drawn natively.</Note>
      </Section>
    </>
  );
}

export function SettingsPanel() {
  const exploring = scene.value === 'fractal';
  return (
    <Panel
      title="More"
      actions={<IconButton icon={Info} label="About Cardioid" onClick={() => (openPanel.value = 'about')} />}
    >
      <Section>
        <div class="settings-actions">
          {exploring && copiesImages && (
            <Button icon={Images} onClick={copyPicture}>
              Copy image
            </Button>
          )}
          {exploring && (
            <Button icon={Orbit} onClick={() => (openPanel.value = 'inspect')}>
              Inspect
            </Button>
          )}
          {!isMobile && (
            <Button icon={Maximize} onClick={toggleFullscreen}>
              Full screen
            </Button>
          )}
          <Button icon={EyeOff} onClick={hideControls}>
            Hide controls
          </Button>
          <Button icon={isMobile ? Pointer : Keyboard} onClick={() => (shortcutsShown.value = true)}>
            {isMobile ? 'Gestures' : 'Shortcuts'}
          </Button>
        </div>
      </Section>
      {exploring && <FractalSettings />}
    </Panel>
  );
}
