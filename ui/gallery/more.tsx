import { ClipboardPaste, Download, type LucideIcon, RefreshCw, Share2, Sparkles, Trash2, Upload } from 'lucide-preact';
import * as view from '../fractal';
import { Button, Dialog, Note, Row, Section, scene } from '../kit';
import { exportGallery, exportLocation, rebuildThumbnails } from './actions';
import { addStarters, importFiles, pasteLocation } from './opening';
import { share } from './share';
import { turnTo } from './state';

export function More({ onClose }: { onClose: () => void }) {
  const action = (label: string, run: () => unknown, icon?: LucideIcon, disabled = false) => (
    <Button
      icon={icon}
      disabled={disabled}
      onClick={() => {
        onClose();
        return run();
      }}
    >
      {label}
    </Button>
  );
  const isFractal = scene.value === 'fractal';
  const isJulia = view.location.value?.set === 'julia';
  return (
    <Dialog title="Share, import and export" onClose={onClose}>
      <Section title="Links">
        <Row>
          {action('Share…', share, Share2, !isFractal)}
          {action('Paste', pasteLocation, ClipboardPaste)}
        </Row>
      </Section>
      {isFractal && (
        <Section title="Save this place for">
          {action('Cardioid (.json)', () => exportLocation('json'))}
          {action('Kalles Fraktaler (.kfr)', () => exportLocation('kfr'), undefined, isJulia)}
          {action('Fraktaler 3 (.f3.toml)', () => exportLocation('f3'), undefined, isJulia)}
          {isJulia && <Note>Those two programs have no Julia sets.</Note>}
        </Section>
      )}
      <Section title="The whole gallery">
        <Row>
          {action('Import…', importFiles, Download)}
          {action('Export…', exportGallery, Upload)}
        </Row>
        {action('Trash', () => turnTo('trash'), Trash2)}
        {action('Add the starter places', addStarters, Sparkles)}
        {action('Rebuild thumbnails', rebuildThumbnails, RefreshCw)}
      </Section>
    </Dialog>
  );
}
