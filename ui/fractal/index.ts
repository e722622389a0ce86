// The live fractal view. Positions are in CSS pixels from the canvas's top left corner.

import * as api from './api';
import { painter } from './context';
import { field } from './readback';
import { isColoured } from './view/colouring';
import { answered, change } from './view/state';

export * from './api';
export { Zoom } from './zoom';

// Tests and benchmarks drive the view through this. It exists only under WebDriver.
if (navigator.webdriver)
  Object.assign(window, { fractal: { ...api, answered, change, field, isColoured, painter: () => painter } });
