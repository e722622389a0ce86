// Every shader that the UI assembles is GLSL ES 1.00, by Khronos's reference compiler.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { openChromium } from './support/chromium.mjs';
import { root } from './support/window.mjs';

const BOTH = [false, true];
const combinations = (...lists) =>
  lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);

/** What the live view compiles while it draws z² + c and a hybrid and probes each tier, as [vertex, fragment] pairs. */
async function fractalPrograms() {
  const record = () => {
    const { linkProgram } = WebGLRenderingContext.prototype;
    window.programs = [];
    WebGLRenderingContext.prototype.linkProgram = function (program) {
      const source = (type) =>
        this.getShaderSource(
          this.getAttachedShaders(program).find((shader) => this.getShaderParameter(shader, this.SHADER_TYPE) === type),
        );
      programs.push([source(this.VERTEX_SHADER), source(this.FRAGMENT_SHADER)]);
      linkProgram.call(this, program);
    };
  };
  const ui = await openChromium({ size: [340, 340], prepare: (page) => page.addInitScript(record) });
  try {
    await ui.until(() => window.fractal?.status.value.phase === 'done');
    await ui.page.evaluate(async () => {
      await fractal.chooseFormula('absx sqr rot{30} add,tricorn:3');
      await fractal.setIterations(20);
      await fractal.updateSettings({ source: 'shader', antialias: false });
    });
    await ui.until(
      () => fractal.status.value.tier === 'float32' && programs.some(([, text]) => text.includes('Jet raised')),
    );
    return await ui.page.evaluate(() => fractal.graphics().then(() => programs));
  } finally {
    await ui.close();
  }
}

/** The particle scene's programs depend on the device, so each variant is asked for. */
async function particlePrograms() {
  const { outputFiles } = await build({
    stdin: {
      contents: "export * from './shaders'; export * from './presets'",
      resolveDir: join(root, 'ui/particles/engine'),
    },
    loader: { '.glsl': 'text', '.vert': 'text', '.frag': 'text' },
    format: 'esm',
    bundle: true,
    write: false,
  });
  const { shaders, PRESETS } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const formats = combinations(BOTH, BOTH).map(([half, fused]) => ({ half, fused }));
  const presets = Object.keys(PRESETS);
  const choices = { step: [formats, presets], birth: [formats, presets], probeWrite: [formats] };
  // Any other argument is a flag.
  return Object.entries(shaders).flatMap(([name, assemble]) => {
    const lists = Array.from({ length: assemble.length }, (_, index) => choices[name]?.[index] ?? BOTH);
    return combinations(...lists).map((chosen) => assemble(...chosen));
  });
}

test('every shader validates as GLSL ES 1.00', async (context) => {
  const programs = [...(await fractalPrograms()), ...(await particlePrograms())];
  const stages = new Map(
    programs.flatMap(([vertex, fragment]) => [
      [vertex, 'vert'],
      [fragment, 'frag'],
    ]),
  );

  const files = readdirSync(join(root, 'shaders'), { recursive: true });
  const isForWgpu = (file) => file.startsWith('compute') || file === join('typed', 'double.glsl');
  for (const file of files.filter((file) => /\.(glsl|vert|frag)$/.test(file) && !isForWgpu(file))) {
    const text = readFileSync(join(root, 'shaders', file), 'utf8').trim();
    assert.ok(
      [...stages.keys()].some((source) => source.includes(text)),
      `no program here includes ${file}`,
    );
  }

  using folder = mkdtempDisposableSync(join(tmpdir(), 'cardioid-glsl-'));
  const paths = [...stages].map(([source, stage], index) => {
    // glslang does not know this WebGL extension, and allows what it adds, gl_FragData[1], without it.
    const text = source.replace('#extension GL_EXT_draw_buffers : require', '');
    writeFileSync(join(folder.path, `${index}.${stage}`), `#version 100\n${text}`);
    return `${index}.${stage}`;
  });
  const { status, stdout, error } = spawnSync('glslangValidator', paths, { cwd: folder.path, encoding: 'utf8' });
  assert.equal(status, 0, error ?? stdout);
  context.diagnostic(`${stages.size} shaders`);
});
