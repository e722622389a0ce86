import { about, type Gesture, type Point } from './gesture';

/** Only this last stretch of a drag, in milliseconds, decides its speed: a finger that paused lets go at rest. */
const RECENT = 90;
/** Pixels a millisecond. */
const SLOWEST = 0.15;
const FASTEST = 5;

/** The speed at which a drag is let go. */
export class Velocity {
  private samples: (Point & { time: number })[] = [];

  add(point: Point, time: number) {
    this.samples = [...this.samples.filter((sample) => time - sample.time < RECENT), { ...point, time }];
  }

  /** The pan of one millisecond, or null if the pointer was all but still. */
  release(point: Point, time: number): Gesture | null {
    const first = this.samples.find((sample) => time - sample.time < RECENT);
    if (!first || time <= first.time) return null;
    const [dx, dy] = [(point.x - first.x) / (time - first.time), (point.y - first.y) / (time - first.time)];
    const speed = Math.hypot(dx, dy);
    const limit = Math.min(1, FASTEST / speed);
    return speed < SLOWEST ? null : about(point, { dx: dx * limit, dy: dy * limit });
  }
}
