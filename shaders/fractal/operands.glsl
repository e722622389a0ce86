// The kinds of complex number that a hybrid's `raised` is written for. crates/core/src/formula/glsl.rs writes that.

// In float32. shaders/complex.glsl has the product.

vec2 fold_re(vec2 z) { return vec2(abs(z.x), z.y); }
vec2 fold_im(vec2 z) { return vec2(z.x, abs(z.y)); }
vec2 negate_re(vec2 z) { return vec2(-z.x, z.y); }
vec2 negate_im(vec2 z) { return vec2(z.x, -z.y); }
vec2 square(vec2 z) { return vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y); }
vec2 turn(vec2 z, vec2 factor) { return product(z, factor); }
vec2 plus(vec2 a, vec2 b) { return a + b; }

// In double-single: the real part's high and low, then the imaginary part's.

vec4 negate_re(vec4 z) { return vec4(-z.xy, z.zw); }
vec4 negate_im(vec4 z) { return vec4(z.xy, -z.zw); }
vec4 fold_re(vec4 z) { return z.x < 0.0 ? negate_re(z) : z; }
vec4 fold_im(vec4 z) { return z.z < 0.0 ? negate_im(z) : z; }
vec4 square(vec4 z) { return vec4(ds_mul(ds_add(z.xy, z.zw), ds_add(z.xy, -z.zw)), 2.0 * ds_mul(z.xy, z.zw)); }

vec4 product(vec4 a, vec4 b) {
    return vec4(ds_add(ds_mul(a.xy, b.xy), -ds_mul(a.zw, b.zw)), ds_add(ds_mul(a.xy, b.zw), ds_mul(a.zw, b.xy)));
}

vec4 turn(vec4 z, vec2 factor) { return product(z, vec4(factor.x, 0.0, factor.y, 0.0) * ONE); }
vec4 plus(vec4 a, vec4 b) { return vec4(ds_add(a.xy, b.xy), ds_add(a.zw, b.zw)); }
vec4 square_plus(vec4 z, vec4 c) { return plus(square(z), c); }

// In float32, with its derivatives by a step right (xy) and by a step down (zw).

struct Jet {
    vec2 value;
    vec4 slope;
};

vec4 slope_times(vec4 slope, vec2 factor) { return vec4(product(slope.xy, factor), product(slope.zw, factor)); }
Jet signs_times(Jet z, vec2 signs) { return Jet(z.value * signs, z.slope * signs.xyxy); }

Jet negate_re(Jet z) { return signs_times(z, vec2(-1.0, 1.0)); }
Jet negate_im(Jet z) { return signs_times(z, vec2(1.0, -1.0)); }
Jet fold_re(Jet z) { return signs_times(z, vec2(z.value.x < 0.0 ? -1.0 : 1.0, 1.0)); }
Jet fold_im(Jet z) { return signs_times(z, vec2(1.0, z.value.y < 0.0 ? -1.0 : 1.0)); }
Jet square(Jet z) { return Jet(square(z.value), slope_times(z.slope, 2.0 * z.value)); }
Jet turn(Jet z, vec2 factor) { return Jet(product(z.value, factor), slope_times(z.slope, factor)); }

Jet product(Jet a, Jet b) {
    return Jet(product(a.value, b.value), slope_times(a.slope, b.value) + slope_times(b.slope, a.value));
}
