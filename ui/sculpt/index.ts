export { SculptPanel } from './panel';
