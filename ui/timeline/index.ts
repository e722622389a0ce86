export { TimelineDialog } from './dialog';
export { LengthField } from './length';
export { type Planned, useOutline } from './outline';
export { edit, timeline } from './state';
