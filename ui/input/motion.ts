import { reducedMotion } from '../kit/media';
import { about, type Gesture } from './gesture';

export interface MotionHandlers {
  move(gesture: Gesture): void;
  /** A run of moves starts. */
  begin?(): void;
  /** The run is over: nothing is pressed and nothing glides. */
  rest?(): void;
}

/** Milliseconds in which a glide covers all but 1/e of what is left. */
const BRISK = 60;
const COASTING = 260;
const FRAME = 16;
/** Wheel notches this close together, in milliseconds, are one run. */
const PAUSE = 120;

/** Passes moves on, at once or eased over frames, and tells when a run of them begins and ends. */
export class Motion {
  private remaining: Gesture | null = null;
  private easing = BRISK;
  private steppedAt = 0;
  private frame = 0;
  private restTimer = 0;
  private running = false;
  private held = false;

  constructor(private readonly handlers: MotionHandlers) {}

  move(gesture: Gesture) {
    if (!this.running) this.handlers.begin?.();
    this.running = true;
    this.handlers.move(gesture);
    this.awaitRest();
  }

  /** Eases through the gesture, and through what is left of a glide that goes the same way. */
  glide(gesture: Gesture, easing = BRISK) {
    if (reducedMotion.value) return this.move(gesture);
    const left = this.remaining && this.easing === easing ? this.remaining : about(gesture, {});
    const reverses = Math.log(left.scale) * Math.log(gesture.scale) < 0;
    const wasStill = !this.remaining;
    this.easing = easing;
    this.remaining = about(gesture, {
      dx: left.dx + gesture.dx,
      dy: left.dy + gesture.dy,
      scale: (reverses ? 1 : left.scale) * gesture.scale,
      rotation: left.rotation + gesture.rotation,
    });
    if (!wasStill) return;
    // The first step is taken now, so that the very next frame shows it.
    this.steppedAt = performance.now() - FRAME;
    this.step();
  }

  /** Carries on from a drag released at this velocity, in pixels a millisecond. */
  coast(from: Gesture) {
    if (!reducedMotion.value) this.glide(about(from, { dx: from.dx * COASTING, dy: from.dy * COASTING }), COASTING);
  }

  /** A press catches a glide, and the run lasts at least until the release. */
  hold(held: boolean) {
    this.held = held;
    if (held) this.halt();
    this.awaitRest();
  }

  /** Ends the run now. */
  stop() {
    this.halt();
    clearTimeout(this.restTimer);
    if (this.running) this.handlers.rest?.();
    this.running = false;
  }

  private halt() {
    cancelAnimationFrame(this.frame);
    this.remaining = null;
  }

  private awaitRest() {
    clearTimeout(this.restTimer);
    if (this.running && !this.held && !this.remaining) this.restTimer = setTimeout(() => this.stop(), PAUSE);
  }

  private step() {
    if (!this.remaining) return;
    const { x, y, dx, dy, scale, rotation } = this.remaining;
    const now = performance.now();
    // Roughly the pixels still to travel, at 300 from the anchor. The last few are not worth delaying a sharp picture.
    const isNearlyThere = Math.hypot(dx, dy) + 300 * (Math.abs(Math.log(scale)) + Math.abs(rotation)) < 2;
    const share = isNearlyThere ? 1 : 1 - Math.exp((this.steppedAt - now) / this.easing);
    const part = (of: number) => ({ dx: dx * of, dy: dy * of, scale: scale ** of, rotation: rotation * of });
    this.steppedAt = now;
    this.remaining = isNearlyThere ? null : about({ x: x + dx * share, y: y + dy * share }, part(1 - share));
    if (this.remaining) this.frame = requestAnimationFrame(() => this.step());
    this.move(about({ x, y }, part(share)));
  }
}
