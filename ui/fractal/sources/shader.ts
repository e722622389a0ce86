// Tiles from the WebGL shader, in draws short enough for the next frame and for the GPU's watchdog.

import type { SampleGrid, ShaderPlan, ShaderTier } from '../../backend';
import { moving } from '../view/pace';
import type { Kernels } from './kernels';
import { Cost, type Source, type Write } from './source';

const MOVING_MILLISECONDS = 5;
const RESTING_MILLISECONDS = 20;
/** However fast the last tile was, a draw stays below this even if every sample runs to the limit. */
const MOST_STEPS = 2 ** 30;
/** The first guess is that of a weak GPU, in milliseconds for each step of the limit. */
const GUESS = 2e-7;
const GUESS_WEIGHT = 512;

/** Unlike a timer, a message is never held back. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export class ShaderSource implements Source {
  readonly tier: ShaderTier;
  readonly lanes = 1;
  private readonly cost: Cost;

  constructor(
    private readonly kernels: Kernels,
    private readonly plan: ShaderPlan,
    private readonly orbit: WebGLTexture | null,
    previous: ShaderSource | null,
  ) {
    this.tier = plan.tier;
    const isAlike = previous?.tier === plan.tier && previous.plan.formula === plan.formula;
    this.cost = isAlike ? previous.cost : new Cost(GUESS * plan.limit * plan.cost * GUESS_WEIGHT, GUESS_WEIGHT);
  }

  get sampleMilliseconds(): number {
    // While the view moves, the shader has only a part of each frame.
    return this.cost.sampleMilliseconds * (moving.peek() ? 3 : 1);
  }

  tileSamples(): number {
    const budget = moving.peek() ? MOVING_MILLISECONDS : RESTING_MILLISECONDS;
    return Math.min(this.cost.samplesWithin(budget, 2), MOST_STEPS / (this.plan.limit * this.plan.cost));
  }

  async sample(grid: SampleGrid): Promise<Write> {
    await (moving.peek() ? new Promise(requestAnimationFrame) : null);
    await nextTask();
    return (target, area) => {
      // Reading a texel waits for the GPU, so no draws queue up behind a slow one and the time is this draw's alone.
      const texel = { ...area, width: 1, height: 1 };
      target.field.read(texel);
      const started = performance.now();
      this.kernels.iterate(this.plan, this.orbit, grid, target, area);
      target.field.read(texel);
      // Some browsers round their clock to whole milliseconds.
      this.cost.add(Math.max(performance.now() - started, 0.25), grid.columns * grid.rows);
    };
  }

  dispose(): void {
    this.kernels.release(this.orbit);
  }
}
