import { signal } from '@preact/signals';
import { formula } from '../fractal';
import { openPanel, Panel, Segmented } from '../kit';
import { Editor } from './editor';
import { Handles } from './handles';
import { Picker } from './picker';
import { Steps } from './steps';
import './formula.css';

const TABS = [
  { value: 'choose', label: 'Choose' },
  { value: 'steps', label: 'Hybrid' },
  { value: 'type', label: 'Type' },
] as const;

const tab = signal<(typeof TABS)[number]['value']>('choose');

export function FormulaPanel() {
  return (
    <Panel title="Formula">
      <Segmented
        label="Way to a formula"
        hideLabel
        value={tab.value}
        options={TABS}
        onChange={(chosen) => (tab.value = chosen)}
      />
      {tab.value === 'choose' && <Picker />}
      {tab.value === 'steps' && formula.value && <Steps steps={formula.value.steps} />}
      {tab.value === 'type' && formula.value && <Editor formula={formula.value} />}
    </Panel>
  );
}

/** What the panel lays on the picture. */
export function FormulaMarks() {
  return openPanel.value === 'formula' && tab.value === 'type' ? <Handles /> : null;
}
