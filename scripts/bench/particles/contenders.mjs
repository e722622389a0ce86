// Runs in the page: three ways to step the same particles by the same equations, and draw the same picture.

import * as three from 'three';
import { GPUComputationRenderer } from 'three/addons/misc/GPUComputationRenderer.js';
import particle from '../../../shaders/particles/particle.glsl';
import physics from '../../../shaders/particles/physics.glsl';
import attractor from '../../../shaders/particles/presets/attractor.glsl';
import {
  createEngine,
  difference,
  preset,
  quantile,
  readPlanes,
  shown,
} from '../../../tests/support/particles-rig.mjs';
import { camera } from '../../../ui/particles/engine/camera';
import { paletteLight } from '../../../ui/particles/engine/palettes';
import { PRESETS } from '../../../ui/particles/engine/presets';
import { shaders } from '../../../ui/particles/engine/shaders';

const DT = 1 / 60;

function ours(settings, size) {
  const engine = createEngine({ size });
  const simulation = engine.simulation(settings);
  const [step, draw] = [() => simulation.step(settings, DT), () => engine.draw(settings, DT)];
  return { engine, simulation, gl: engine.gpu.gl, step, draw };
}

/** Typed arrays, uploaded into our textures and drawn by our painter. */
function onTheCpu(settings, size, start) {
  const { simulation, gl, draw } = ours(settings, size);
  const [positions, velocities] = start.map((plane) => plane.slice());
  const { strength, damping, count } = settings;
  const [centreX, centreY, centreZ] = settings.attractor;
  const decay = Math.exp(-damping * DT);
  const toneScale = 0.08 / Math.sqrt(0.002 * strength + 0.01);
  function step() {
    for (let at = 0; at < 4 * count; at += 4) {
      const x = centreX - positions[at];
      const y = centreY - positions[at + 1];
      const z = centreZ - positions[at + 2];
      const squared = x * x + y * y + z * z;
      const kick = (strength * DT) / (Math.sqrt(Math.max(squared, 1e-20)) * (squared + 1));
      const u = (velocities[at] + x * kick) * decay;
      const v = (velocities[at + 1] + y * kick) * decay;
      const w = (velocities[at + 2] + z * kick) * decay;
      velocities[at] = u;
      velocities[at + 1] = v;
      velocities[at + 2] = w;
      positions[at] += u * DT;
      positions[at + 1] += v * DT;
      positions[at + 2] += w * DT;
      positions[at + 3] = toneScale * Math.sqrt(u * u + v * v + w * w) - 0.4 * velocities[at + 3] + 0.25;
    }
    for (const { firstRow, current } of simulation.blocks) {
      const rows = positions.subarray(4 * firstRow * current.width);
      gl.bindTexture(gl.TEXTURE_2D, current.textures[0]);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, current.width, current.height, gl.RGBA, gl.FLOAT, rows);
    }
  }
  return { gl, step, draw };
}

const asUniforms = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));

/** Our own GLSL under three.js on WebGL2: a pass for each variable, and points that are drawn 2 pixels wide. */
function withThree(settings, [width, height], start, ageing) {
  const renderer = new three.WebGLRenderer({ depth: false, powerPreference: 'high-performance' });
  renderer.setSize(width, height);
  const { count, strength } = settings;
  const rows = start[0].length / 4096;
  const compute = new GPUComputationRenderer(1024, rows, renderer);
  const outputs = { positions: 'particle.position, tone(particle)', velocities: 'particle.velocity, particle.trait' };
  const variables = Object.entries(outputs).map(([name, output], plane) => {
    const main = `void main() {
      vec4 position = texture2D(positions, gl_FragCoord.xy / resolution);
      vec4 velocity = texture2D(velocities, gl_FragCoord.xy / resolution);
      Particle particle = Particle(position.xyz, position.w, velocity.xyz, velocity.w);
      dt = ${DT};
      decay = ${Math.exp(-settings.damping * DT)};
      move(particle);
      gl_FragColor = vec4(${output});
    }`;
    const texture = compute.createTexture();
    texture.image.data.set(start[plane]);
    return compute.addVariable(name, [particle, physics, attractor, main].join('\n'), texture);
  });
  for (const variable of variables) {
    compute.setVariableDependencies(variable, variables);
    Object.assign(variable.material.uniforms, asUniforms({ attractor: settings.attractor, strength }));
  }
  const error = compute.init();
  if (error) throw new Error(error);

  function drawable(Kind, [vertexShader, fragmentShader], ids, uniforms, options) {
    const geometry = new three.BufferGeometry().setAttribute('id', new three.BufferAttribute(ids, 2));
    geometry.setDrawRange(0, ids.length / 2);
    geometry.boundingSphere = new three.Sphere();
    const parts = { vertexShader, fragmentShader, uniforms: asUniforms(uniforms), depthTest: false, ...options };
    return Object.assign(new Kind(geometry, new three.RawShaderMaterial(parts)), { frustumCulled: false });
  }
  const light = new three.WebGLRenderTarget(width, height, { type: three.HalfFloatType, depthBuffer: false });
  const { fades, exposure } = PRESETS.attractor;
  const points = drawable(
    three.Points,
    shaders.points({}),
    new Uint16Array(2 * count).map((_, at) => (at % 2 ? at >> 11 : (at >> 1) % 1024)),
    {
      viewProjection: camera(settings, width / height).viewProjection,
      palette: paletteLight(settings.palette),
      positions: null,
      texelSize: [1 / 1024, 1 / rows],
      pointSize: 2,
      brightness: 1,
      ageing,
      fading: fades.map((fade) => 1 / fade),
    },
    { blending: three.CustomBlending, blendSrc: three.OneFactor, blendDst: three.OneFactor },
  );
  const gain = (exposure * height ** 2) / count / 4;
  const tones = { source: light.texture, halo: light.texture, gain };
  const screen = drawable(three.Mesh, shaders.compose(false), Uint16Array.of(0, 0, 1, 0, 2, 0), tones, {});
  const eye = new three.Camera();
  function draw() {
    points.material.uniforms.positions.value = compute.getCurrentRenderTarget(variables[0]).texture;
    renderer.setRenderTarget(light);
    renderer.render(points, eye);
    renderer.setRenderTarget(null);
    renderer.render(screen, eye);
  }
  return { gl: renderer.getContext(), step: () => compute.compute(), draw };
}

/** Milliseconds until the GPU has finished the work. */
function timed(gl, work) {
  const start = performance.now();
  work();
  const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const time = performance.now() - start;
  gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
  return time;
}

/** Median times, taken in turns so that a busy moment of the machine falls on all alike. */
export function race(count, size, rounds) {
  const settings = preset('attractor', { count, glow: 0, trails: 0 });
  const first = ours(settings, size);
  const start = readPlanes(first.engine, first.simulation);
  const contenders = {
    Cardioid: first,
    CPU: onTheCpu(settings, size, start),
    'three.js': withThree(settings, size, start, first.simulation.ageing(0)),
  };
  const results = Object.entries(contenders).map(([name, contender]) => ({
    name,
    ...contender,
    steps: [],
    frames: [],
  }));
  for (let round = 0; round <= rounds; round++) {
    for (const result of results) {
      const { gl, step, draw, steps, frames } = result;
      for (let repeat = 0; repeat < 3; repeat++) steps.push(timed(gl, step));
      frames.push(timed(gl, () => [step(), draw()]));
      if (round === rounds) result.picture = shown(gl);
    }
  }
  // The first round compiles the shaders.
  const median = (times) => quantile(times.slice(times.length / (rounds + 1)), 0.5);
  return results.map(({ name, gl, steps, frames, picture }) => {
    gl.getExtension('WEBGL_lose_context').loseContext();
    const unlike = difference(picture, results[0].picture) / difference(results[0].picture);
    return { name, step: median(steps), frame: median(frames), unlike };
  });
}
