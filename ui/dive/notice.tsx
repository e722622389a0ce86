import { pointed } from '../explorer/actions';
import { openPanel, type PanelName, Progress, useShortcut } from '../kit';
import { cancelSearch, progress, search } from './search';
import './dive.css';

export function SearchProgress() {
  if (!progress.value) return null;
  const { phase, share } = progress.value;
  const isRefining = phase === 'search';
  return (
    <Progress
      label={isRefining ? 'Closing in' : 'Looking for a period'}
      value={isRefining ? share : null}
      onCancel={cancelSearch}
    />
  );
}

const toggle = (name: PanelName) => (openPanel.value = openPanel.value === name ? null : name);

/** The keys of the finder and its panels, and a running search while its panel is closed. */
export function DiveNotice() {
  const label = 'Find a minibrot near the cursor';
  useShortcut({ group: 'Explore', keys: ['m'], label, run: () => search('minibrot', pointed.value) });
  useShortcut({
    group: 'Explore',
    keys: ['Shift+m'],
    label: 'Find a Misiurewicz point',
    run: () => search('misiurewicz', pointed.value),
  });
  useShortcut({ group: 'Panels', keys: ['x'], label: 'Sculpt', run: () => toggle('sculpt') });
  useShortcut({ group: 'Panels', keys: ['i'], label: 'Inspect', run: () => toggle('inspect') });
  if (!progress.value || openPanel.value === 'dive') return null;
  return (
    <div class="dive-notice floating">
      <SearchProgress />
    </div>
  );
}
