export { InspectPanel } from './panel';
