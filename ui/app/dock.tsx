import {
  Bookmark,
  Download,
  Ellipsis,
  type LucideIcon,
  MapPin,
  Palette,
  SlidersHorizontal,
  Telescope,
} from 'lucide-preact';
import type { ComponentType } from 'preact';
import { useEffect } from 'preact/hooks';
import { AboutPanel } from '../about';
import { DivePanel } from '../dive';
import { PlacePanel } from '../explorer/place-panel';
import { ExportPanel } from '../export';
import { FormulaPanel } from '../formula';
import { GalleryPanel, saveParticles } from '../gallery';
import { InspectPanel } from '../inspect';
import { closePanel, openPanel, type PanelName, scene, useShortcut } from '../kit';
import { LookPanel } from '../look';
import { ParticlesPanel } from '../particles';
import { SculptPanel } from '../sculpt';
import { SettingsPanel } from './settings-panel';
import './dock.css';

interface Entry {
  name: PanelName;
  panel: ComponentType;
  /** The one scene that it belongs to, if not both. */
  only?: typeof scene.value;
  button?: { label: string; icon: LucideIcon; key: string };
}

const PANELS: Entry[] = [
  { name: 'place', panel: PlacePanel, only: 'fractal', button: { label: 'Place', icon: MapPin, key: 'c' } },
  { name: 'formula', panel: FormulaPanel, only: 'fractal' },
  { name: 'look', panel: LookPanel, only: 'fractal', button: { label: 'Look', icon: Palette, key: 'l' } },
  {
    name: 'particles',
    panel: () => <ParticlesPanel onSave={saveParticles} />,
    only: 'particles',
    button: { label: 'Tune', icon: SlidersHorizontal, key: 'l' },
  },
  { name: 'dive', panel: DivePanel, only: 'fractal', button: { label: 'Dive', icon: Telescope, key: 'd' } },
  { name: 'gallery', panel: GalleryPanel, button: { label: 'Gallery', icon: Bookmark, key: 'g' } },
  { name: 'export', panel: ExportPanel, only: 'fractal', button: { label: 'Export', icon: Download, key: 'e' } },
  { name: 'settings', panel: SettingsPanel, button: { label: 'More', icon: Ellipsis, key: ',' } },
  { name: 'sculpt', panel: SculptPanel, only: 'fractal' },
  { name: 'inspect', panel: InspectPanel, only: 'fractal' },
  { name: 'about', panel: AboutPanel },
];

const inScene = ({ only }: Entry) => !only || only === scene.value;

function DockButton({
  name,
  label,
  icon: Icon,
  shortcut,
}: {
  name: PanelName;
  label: string;
  icon: LucideIcon;
  shortcut: string;
}) {
  const isOpen = openPanel.value === name;
  const toggle = () => (openPanel.value = isOpen ? null : name);
  useShortcut({ keys: [shortcut], label, group: 'Panels', run: toggle });
  return (
    <button type="button" aria-expanded={isOpen} title={`${label} (${shortcut.toUpperCase()})`} onClick={toggle}>
      <Icon size={20} strokeWidth={1.7} aria-hidden />
      {label}
    </button>
  );
}

export function Dock() {
  return (
    <nav class="dock floating" aria-label="Panels">
      {PANELS.filter(inScene).map(
        ({ name, button }) =>
          button && <DockButton key={name} name={name} label={button.label} icon={button.icon} shortcut={button.key} />,
      )}
    </nav>
  );
}

export function OpenPanel() {
  const entry = PANELS.find(({ name }) => name === openPanel.value);
  const isStranded = Boolean(entry && !inScene(entry));
  useEffect(() => {
    if (isStranded) closePanel();
  }, [isStranded]);
  return entry && !isStranded ? <entry.panel /> : null;
}
