import {
  about,
  centreOf,
  distance,
  fill,
  midpoint,
  type Point,
  pointIn,
  type Rectangle,
  spanned,
  swing,
} from './gesture';
import type { Motion } from './motion';
import { Velocity } from './velocity';

export interface PointerHandlers {
  /** The mouse moved, or left (null). */
  hover?(point: Point | null): void;
  /** A tap or click that turned out not to be half of a double one. */
  tap?(point: Point, by: 'mouse' | 'finger'): void;
  /** A long press began, moved, or ended (null). Without this handler a long press is just a slow drag. */
  hold?(point: Point | null): void;
  /** The box being drawn with Shift, or null when it is finished. Without this handler there is no box zoom. */
  box?(rectangle: Rectangle | null): void;
  /** If a press is on something that one pointer drags, what takes the way that it has come. Two still pinch. */
  grab?(target: EventTarget | null): ((way: Point) => void) | null;
}

/** Pixels that a press may wander and still be a tap. */
const SLOP = { mouse: 3, touch: 10 };
const DOUBLE_TAP = { milliseconds: 350, pixels: 32, scale: 3 };
const LONG_PRESS = 450;
const SMALLEST_BOX = 8;
/** A pinch that twists less than this, in radians, was only meant to zoom, and is straightened once let go. */
const ACCIDENTAL_TWIST = 0.12;
/** Pixels of a drag after a double tap that double the size. */
const DRAG_PER_DOUBLING = 100;

type Mode = 'pan' | 'pinch' | 'turn' | 'zoom' | 'box';

/** Everything from the first pointer down to the last one up. */
interface Press {
  mode: Mode;
  start: Point;
  startedAt: number;
  /** Whether it has left the slop, and so is no tap. */
  moved: boolean;
  /** Whether it has become a long press. */
  held: boolean;
  isSecondTap: boolean;
  twist: number;
  velocity: Velocity;
  drag?: ((way: Point) => void) | null;
}

/** Recognises drags, pinches, taps and long presses of a mouse, a pen or fingers. */
export class Pointers {
  private readonly down = new Map<number, Point>();
  private press: Press | null = null;
  private lastTap: (Point & { time: number }) | null = null;
  private timer = 0;

  constructor(
    private readonly element: HTMLElement,
    private readonly motion: Motion,
    private readonly handlers: PointerHandlers,
  ) {}

  onDown(event: PointerEvent) {
    if (event.button > 2 || this.down.size === 2) return;
    const point = pointIn(this.element, event);
    this.element.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, point);
    this.motion.hold(true);
    clearTimeout(this.timer);
    if (this.press) {
      this.endMode(this.press);
      this.press.mode = 'pinch';
      // The first finger of a pinch drags nothing, even if it has slid a little.
      if (this.press.moved && event.timeStamp - this.press.startedAt < LONG_PRESS) this.press.drag?.({ x: 0, y: 0 });
      this.press.drag = null;
      return;
    }
    const isSecondTap =
      this.lastTap !== null &&
      event.timeStamp - this.lastTap.time < DOUBLE_TAP.milliseconds &&
      distance(this.lastTap, point) < DOUBLE_TAP.pixels;
    const press: Press = {
      mode: this.modeOf(event, isSecondTap),
      start: point,
      startedAt: event.timeStamp,
      moved: false,
      held: false,
      isSecondTap,
      twist: 0,
      velocity: new Velocity(),
      drag: event.button === 0 ? this.handlers.grab?.(event.target) : null,
    };
    press.velocity.add(point, event.timeStamp);
    this.press = press;
    this.lastTap = null;
    if (event.pointerType === 'mouse' || !this.handlers.hold) return;
    this.timer = setTimeout(() => {
      press.held = true;
      this.handlers.hold?.(point);
    }, LONG_PRESS);
  }

  onMove(event: PointerEvent) {
    const [from, to, press] = [this.down.get(event.pointerId), pointIn(this.element, event), this.press];
    if (event.pointerType !== 'touch' && !press?.held) this.handlers.hover?.(to);
    if (!from || !press) return;
    if (this.isHeld(press, event)) return this.handlers.hold?.(to);
    // `from` stays where the press began until the slop is passed, so the picture then catches up with the pointer.
    if (!press.moved && distance(from, to) < (event.pointerType === 'mouse' ? SLOP.mouse : SLOP.touch)) return;
    clearTimeout(this.timer);
    press.moved = true;
    this.down.set(event.pointerId, to);
    const other = [...this.down.values()].find((point) => point !== to);
    if (other) {
      const gesture = swing(other, from, to);
      press.twist += gesture.rotation;
      press.start = midpoint(other, to);
      this.motion.move(gesture);
    } else if (press.drag) press.drag({ x: to.x - press.start.x, y: to.y - press.start.y });
    else if (press.mode === 'box') this.handlers.box?.(spanned(press.start, to));
    else if (press.mode === 'turn') this.motion.move({ ...swing(centreOf(this.element), from, to), scale: 1 });
    else if (press.mode === 'zoom')
      this.motion.move(about(press.start, { scale: 2 ** ((to.y - from.y) / DRAG_PER_DOUBLING) }));
    else {
      press.velocity.add(to, event.timeStamp);
      this.motion.move(about(from, { dx: to.x - from.x, dy: to.y - from.y }));
    }
  }

  /** A pointer was lifted, or the system took it away. */
  onUp(event: PointerEvent) {
    const press = this.press;
    if (!this.down.delete(event.pointerId) || this.down.size > 0 || !press) return;
    clearTimeout(this.timer);
    this.press = null;
    const wasHeld = this.isHeld(press, event);
    this.endMode(press);
    if (event.type === 'pointerup' && !wasHeld) {
      if (press.moved) this.finishDrag(press, event);
      else this.finishTap(press, event);
    }
    this.motion.hold(false);
  }

  dispose() {
    clearTimeout(this.timer);
  }

  private modeOf(event: PointerEvent, isSecondTap: boolean): Mode {
    if (event.button === 2 || event.ctrlKey) return 'turn';
    if (event.shiftKey && this.handlers.box) return 'box';
    return isSecondTap && event.pointerType === 'touch' ? 'zoom' : 'pan';
  }

  /** After a stall, the timer can overtake the very event that shows the press was short. */
  private isHeld(press: Press, event: PointerEvent): boolean {
    if (press.held && event.timeStamp - press.startedAt < LONG_PRESS) this.endMode(press);
    return press.held;
  }

  private endMode(press: Press) {
    if (press.held) this.handlers.hold?.(null);
    if (press.mode === 'box') this.handlers.box?.(null);
    press.held = false;
  }

  private finishDrag({ mode, start, twist, velocity }: Press, event: PointerEvent) {
    const point = pointIn(this.element, event);
    const box = spanned(start, point);
    const fling = mode === 'pan' && velocity.release(event.timeStamp);
    if (fling) this.motion.coast(fling);
    if (mode === 'box' && Math.max(box.width, box.height) >= SMALLEST_BOX) this.motion.glide(fill(this.element, box));
    if (twist !== 0 && Math.abs(twist) < ACCIDENTAL_TWIST) this.motion.glide(about(start, { rotation: -twist }));
  }

  private finishTap({ mode, start, startedAt, isSecondTap }: Press, event: PointerEvent) {
    if (event.timeStamp - startedAt > LONG_PRESS) return;
    const outwards = about(start, { scale: 1 / DOUBLE_TAP.scale });
    if (mode === 'pinch') this.motion.glide(outwards);
    else if (isSecondTap)
      this.motion.glide(mode === 'box' || mode === 'turn' ? outwards : about(start, { scale: DOUBLE_TAP.scale }));
    else {
      this.lastTap = { ...start, time: event.timeStamp };
      const by = event.pointerType === 'mouse' ? 'mouse' : 'finger';
      this.timer = setTimeout(() => this.handlers.tap?.(start, by), DOUBLE_TAP.milliseconds);
    }
  }
}
