// Affine maps between screens, in device pixels.

export type Position = [number, number];

/** Takes (x, y) to (a x + c y + e, b x + d y + f). */
export type Motion = [number, number, number, number, number, number];

export const STILL: Motion = [1, 0, 0, 1, 0, 0];

export function carry([a, b, c, d, e, f]: Motion, [x, y]: Position): Position {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** The motions one after another. */
export function chain(...motions: Motion[]): Motion {
  return motions.reduce(([a, b, c, d, e, f], next) => {
    const turn: Motion = [next[0], next[1], next[2], next[3], 0, 0];
    return [...carry(turn, [a, b]), ...carry(turn, [c, d]), ...carry(next, [e, f])];
  });
}

export function invert([a, b, c, d, e, f]: Motion): Motion {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

/** Along the axis that is magnified more, since a change of skew treats them differently. */
export function magnification([a, b, c, d]: Motion): number {
  return Math.max(Math.hypot(a, b), Math.hypot(c, d));
}

/** The shift, if the motion is one by whole pixels and nothing else. */
export function wholeShift(motion: Motion): Position | null {
  const shift: Position = [Math.round(motion[4]), Math.round(motion[5])];
  const exact = [1, 0, 0, 1, ...shift];
  return motion.every((part, index) => Math.abs(part - (exact[index] ?? 0)) < (index < 4 ? 1e-9 : 1e-3)) ? shift : null;
}
