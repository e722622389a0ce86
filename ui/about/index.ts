export { logFailures } from './log';
export { AboutPanel } from './panel';
