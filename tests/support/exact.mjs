// Escape times from a plain loop in big integers, which shares nothing with the product.

const BITS = 256n;

function fixed(text) {
  const [mantissa, exponent = '0'] = text.split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  const power = Number(exponent) - fraction.length;
  const scaled = BigInt(whole + fraction) << BITS;
  return power >= 0 ? scaled * 10n ** BigInt(power) : scaled / 10n ** BigInt(-power);
}

const float = (number) => Number(number) / 2 ** Number(BITS);

/** Pixel (x, y) of a view: its smooth escape time (NaN inside), and its distance from the set in pixels. */
export function exactSample({ re, im, span, iterations, julia, rotation = 0 }, { width, height }, x, y) {
  const pixel = Number(span) / width;
  const [u, v, angle] = [(x + 0.5 - width / 2) * pixel, (height / 2 - y - 0.5) * pixel, (rotation * Math.PI) / 180];
  const offset = [u * Math.cos(angle) - v * Math.sin(angle), u * Math.sin(angle) + v * Math.cos(angle)];
  const point = [re, im].map((part, axis) => fixed(part) + fixed(offset[axis].toExponential()));
  const c = julia ? julia.map(fixed) : point;
  let [a, b] = julia ? point : [0n, 0n];
  let slope = [julia ? 1 : 0, 0];
  for (let step = 0; step < iterations; step++) {
    const [p, q] = [2 * float(a), 2 * float(b)];
    slope = [p * slope[0] - q * slope[1] + (julia ? 0 : 1), p * slope[1] + q * slope[0]];
    [a, b] = [((a * a - b * b) >> BITS) + c[0], ((2n * a * b) >> BITS) + c[1]];
    const size = Math.hypot(float(a), float(b));
    if (size <= 16) continue;
    const distance = (size * Math.log(size)) / Math.hypot(...slope) / pixel;
    return { smooth: step - Math.log2(Math.log2(size)) + 4, distance };
  }
  return { smooth: Number.NaN, distance: Number.POSITIVE_INFINITY };
}
