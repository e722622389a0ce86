import { computed, useSignalEffect } from '@preact/signals';
import { takeBackButton } from '../backend/platform';
import { cancelSearch, isSearching } from '../dive';
import { goBack, pinned } from '../explorer/actions';
import * as view from '../fractal';
import { closePanel, controlsHidden, openDialogs, openPanel, scene } from '../kit';

/** What closes each thing that covers the picture or ends a search, the uppermost first. */
const closers = computed(() =>
  [
    ...openDialogs.value,
    isSearching.value && cancelSearch,
    openPanel.value && closePanel,
    pinned.value && (() => (pinned.value = null)),
    controlsHidden.value && (() => (controlsHidden.value = false)),
  ].filter((close) => !!close),
);

export const closeUppermost = computed(() => closers.value[0]);

/** What a phone's Back does, in turn, before it leaves the place. */
export const retreats = computed(() =>
  scene.value === 'particles' ? [...closers.value, () => (scene.value = 'fractal')] : closers.value,
);

const stepBack = computed(() => retreats.value[0] ?? (view.state.value?.canBack ? goBack : null));

const canStepBack = computed(() => stepBack.value !== null);

/** Android's back button closes sheets, then walks the history, and with nothing left to undo leaves the app. */
export function useBackButton() {
  useSignalEffect(() => (canStepBack.value ? takeBackButton(() => stepBack.value?.()) : undefined));
}
