export * from './actions';
export { mount } from './context';
export { applyGesture, endGesture, type Gesture, setFocus } from './gestures';
export { drawJuliaPreview } from './julia-preview';
export { graphics, snapshot } from './readback';
export { location, notice, setLook, settings, state, status, updateSettings } from './state';
