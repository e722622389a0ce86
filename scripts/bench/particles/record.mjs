// Runs in the page: lists the GL calls that the real engine makes, for replay.py to make again on a GPU.

import { createEngine, preset } from '../../../tests/support/particles-rig.mjs';
import { LONGEST_FRAME } from '../../../ui/particles/engine/presets';

/** Seconds after the scatter. The cost of blending depends on how crowded the picture is. */
const MOMENTS = [0, 3, 8, 22];
const UNRECORDED = /^(get(?!UniformLocation)|is|read|validate)/;

export function record(name, changes, frames, device) {
  const calls = [];
  const handles = new Map();
  let isProbing = true;

  function encode(value) {
    if (handles.has(value)) return { handle: handles.get(value) };
    return ArrayBuffer.isView(value) ? [...value] : value;
  }

  const wrap = (object) =>
    new Proxy(object, {
      get(target, method) {
        if (typeof target[method] !== 'function') return target[method];
        return (...parts) => {
          // Only the probes need real results.
          const result = isProbing || !/^(drawArrays|clear)$/.test(method) ? target[method](...parts) : undefined;
          if (parts[0] === 'WEBGL_draw_buffers') return result && wrap(result);
          if (UNRECORDED.test(method)) return result;
          if (result) handles.set(result, handles.size);
          calls.push([method, parts.map(encode), handles.get(result)]);
          return result;
        };
      },
    });

  const settings = preset(name, changes);
  const engine = createEngine({ size: [1920, 1080], wrap, ...device });
  isProbing = false;
  const simulation = engine.simulation(settings);
  let time = 0;
  for (const start of MOMENTS) {
    while (time < start) time += simulation.advance(settings, LONGEST_FRAME);
    const mark = (part) => calls.push(['mark', [`from ${start} s`, part]]);
    for (let frame = 0; frame < frames; frame++) {
      mark('start');
      time += simulation.advance(settings, 1 / 60);
      mark('step');
      engine.draw(settings, 1 / 60);
      mark('draw');
    }
  }
  engine.dispose();
  return JSON.stringify(calls);
}
