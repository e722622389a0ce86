export { setPalette } from './coats';
export { useLookKeys } from './keys';
export { LookPanel } from './look-panel';
export { identity, loadLooks, showImportedLooks } from './looks';
