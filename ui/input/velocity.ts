import { about, type Gesture, type Point } from './gesture';

/** Only this last stretch of a drag, in milliseconds, decides its speed: a finger that paused lets go at rest. */
const RECENT = 80;
/** Pixels a millisecond. */
const SLOWEST = 0.15;
const FASTEST = 5;

/** The speed at which a drag is let go. */
export class Velocity {
  private readonly samples: (Point & { time: number })[] = [];

  add(point: Point, time: number) {
    this.samples.push({ ...point, time });
    // Slow frames bring few events, so the last two are kept however far apart they are.
    while (this.samples.length > 2 && time - (this.samples[0]?.time ?? time) > RECENT) this.samples.shift();
  }

  /** The pan of one millisecond, or null if the pointer was all but still. */
  release(time: number): Gesture | null {
    const [first, last] = [this.samples[0], this.samples.at(-1)];
    if (!first || !last || time - last.time > RECENT || time <= first.time) return null;
    const [dx, dy] = [(last.x - first.x) / (time - first.time), (last.y - first.y) / (time - first.time)];
    const speed = Math.hypot(dx, dy);
    const limit = Math.min(1, FASTEST / speed);
    return speed < SLOWEST ? null : about(last, { dx: dx * limit, dy: dy * limit });
  }
}
