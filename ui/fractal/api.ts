export * from './actions';
export { mount } from './context';
export { pictured } from './draw/job';
export { describeUndecided, formatCount } from './iterations';
export { drawJuliaPreview, imageOf } from './julia-preview';
export { graphics, snapshot } from './readback';
export { applyGesture, endGesture, type Gesture, setFocus } from './view/gestures';
export { formula, location, notice, rebuffs, setLook, settings, state, status, updateSettings } from './view/state';
