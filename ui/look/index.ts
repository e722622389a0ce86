export { LookPanel } from './look-panel';
