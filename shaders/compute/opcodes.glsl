// The arithmetics that a formula's opcodes run in, as crates/core/src/formula/{tangent,offset}.rs have them.

// With its derivatives by a pixel to the right and by one down.
struct Tangent {
    Complex value;
    vec4 derivatives;
};

// The sample is `reference + offset_share * offset`.
struct Offset {
    Complex reference;
    Tangent offset;
};

float offset_share;
// The record of the reference's next fold, and the power of two that the offset's unit is among those.
uint next_fold;
int offset_unit;

// Each of `numbers` has three whole numbers beside it. See gpu/tracks.rs.
uint word(uint record, uint place) { return lookup[3u * record + place]; }
int exponent_word(uint record, uint place) { return int(word(record, place)); }

Complex times(Complex a, Complex b) {
    return Complex(mul_add(a.re, b.re, -mul(a.im, b.im)), mul_add(a.re, b.im, mul(a.im, b.re)));
}

vec4 both_times(vec4 derivatives, vec2 factor) {
    return vec4(product(derivatives.xy, factor), product(derivatives.zw, factor));
}

real signed_by(real value, float side) { return side < 0.0 ? -value : value; }

Tangent scaled(Tangent z, float power) { return Tangent(rescale(z.value, power), z.derivatives * power); }

Tangent negate_re(Tangent z) { return Tangent(Complex(-z.value.re, z.value.im), z.derivatives * vec4(-1.0, 1.0, -1.0, 1.0)); }
Tangent negate_im(Tangent z) { return Tangent(Complex(z.value.re, -z.value.im), z.derivatives * vec4(1.0, -1.0, 1.0, -1.0)); }

Tangent fold_re(Tangent z) {
    if (to_float(z.value.re) < 0.0) return negate_re(z);
    return z;
}

Tangent fold_im(Tangent z) {
    if (to_float(z.value.im) < 0.0) return negate_im(z);
    return z;
}

Tangent turn(Tangent z, vec2 factor) { return Tangent(times(z.value, widen(factor)), both_times(z.derivatives, factor)); }

Tangent square(Tangent z) {
    real x = z.value.re, y = z.value.im;
    Complex value = Complex(mul(add(x, y), add(x, -y)), mul(times_power_of_two(x, 2.0), y));
    return Tangent(value, both_times(z.derivatives, 2.0 * narrow(z.value)));
}

Tangent product(Tangent a, Tangent b) {
    return Tangent(times(a.value, b.value), both_times(a.derivatives, narrow(b.value)) + both_times(b.derivatives, narrow(a.value)));
}

Complex whole_of(Offset z) { return plus(z.reference, rescale(z.offset.value, offset_share)); }

Offset negate_re(Offset z) { return Offset(Complex(-z.reference.re, z.reference.im), negate_re(z.offset)); }
Offset negate_im(Offset z) { return Offset(Complex(z.reference.re, -z.reference.im), negate_im(z.offset)); }

// |X + x| - |X| for the reference's next fold X, and the side that X + x is on.
real folded(real offset, out float side) {
    real part = times_power_of_two(numbers[next_fold].re, power_of_two(min(exponent_word(next_fold, 0u) - offset_unit, 60)));
    float reference_side = to_float(numbers[next_fold].re);
    next_fold++;
    real distance = signed_by(part, reference_side), outwards = signed_by(offset, reference_side);
    real sample_distance = add(distance, outwards);
    bool has_crossed = to_float(sample_distance) < 0.0;
    side = has_crossed == (reference_side < 0.0) ? 1.0 : -1.0;
    return has_crossed ? -add(distance, sample_distance) : outwards;
}

Offset fold_re(Offset z) {
    float side;
    z.offset.value.re = folded(z.offset.value.re, side);
    z.offset.derivatives *= vec4(side, 1.0, side, 1.0);
    z.reference.re = signed_by(z.reference.re, to_float(z.reference.re));
    return z;
}

Offset fold_im(Offset z) {
    float side;
    z.offset.value.im = folded(z.offset.value.im, side);
    z.offset.derivatives *= vec4(1.0, side, 1.0, side);
    z.reference.im = signed_by(z.reference.im, to_float(z.reference.im));
    return z;
}

Offset turn(Offset z, vec2 factor) { return Offset(times(z.reference, widen(factor)), turn(z.offset, factor)); }

Offset square(Offset z) {
    Complex whole = whole_of(z);
    Tangent offset = Tangent(times(plus(whole, z.reference), z.offset.value), both_times(z.offset.derivatives, 2.0 * narrow(whole)));
    return Offset(times(z.reference, z.reference), offset);
}

Offset product(Offset a, Offset b) {
    Complex whole = whole_of(a);
    Complex value = product_plus(a.offset.value, b.reference, times(whole, b.offset.value));
    vec4 derivatives = both_times(a.offset.derivatives, narrow(whole_of(b))) + both_times(b.offset.derivatives, narrow(whole));
    return Offset(times(a.reference, b.reference), Tangent(value, derivatives));
}
