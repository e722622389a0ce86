import { Eye } from 'lucide-preact';
import { DiveNotice } from '../dive';
import { JuliaPreview } from '../explorer/julia-preview';
import { Navigation } from '../explorer/navigation';
import { Notices } from '../explorer/notices';
import { Picture } from '../explorer/picture';
import { Readout } from '../explorer/readout';
import { ExportNotice } from '../export';
import { FormulaMarks } from '../formula';
import { OpenDialog, ShareDialog } from '../gallery';
import { ClearArea, Confirmation, controlsHidden, IconButton, scene, Toasts } from '../kit';
import { ParticleControls, ParticleExportNotice, ParticleReadout, ParticleScene } from '../particles';
import { useBackButton } from './back';
import { Dock, OpenPanel } from './dock';
import { isStarted } from './first-picture';
import { AppKeys } from './keys';
import { SceneSwitch } from './scene-switch';
import { ShortcutSheet } from './shortcut-sheet';
import './app.css';

function Controls() {
  const exploring = scene.value === 'fractal';
  return (
    <div class="controls" data-hidden={controlsHidden.value}>
      {exploring ? <Readout /> : <ParticleReadout />}
      <SceneSwitch />
      <Dock />
      <div class="navigation">
        {exploring ? (
          <Navigation />
        ) : (
          <div class="floating">
            <ParticleControls />
          </div>
        )}
      </div>
      <OpenPanel />
      <ClearArea card={exploring && <JuliaPreview />}>
        {exploring && <Notices />}
        {exploring && <DiveNotice />}
        <ExportNotice />
        <ParticleExportNotice />
        <Toasts />
      </ClearArea>
      {controlsHidden.value && (
        <IconButton
          class="reveal floating"
          icon={Eye}
          label="Show the controls"
          shortcut="h"
          onClick={() => (controlsHidden.value = false)}
        />
      )}
    </div>
  );
}

export function App() {
  useBackButton();
  return (
    <main>
      <h1 class="visually-hidden">Cardioid</h1>
      <section class="stage on-picture" aria-label="View">
        <Picture />
        {scene.value === 'fractal' && <FormulaMarks />}
        {scene.value === 'particles' && <ParticleScene />}
      </section>
      <AppKeys />
      {isStarted.value && <Controls />}
      <ShortcutSheet />
      <OpenDialog />
      <ShareDialog />
      <Confirmation />
    </main>
  );
}
