export { DiveNotice } from './notice';
export { DivePanel } from './panel';
