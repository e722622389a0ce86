import { signal } from '@preact/signals';
import { formula } from '../fractal';
import { Panel, Segmented } from '../kit';
import { Picker } from './picker';
import { Steps } from './steps';
import './formula.css';

const TABS = [
  { value: 'choose', label: 'Choose' },
  { value: 'steps', label: 'Hybrid' },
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
    </Panel>
  );
}
