// What every method of iterating has to work with. A method follows this file, and iterate.glsl follows the method.
//
// It declares `State state`, with the members `count`, `stripe` and, WITH_TRAIL, `trail`. It defines `uint start(Complex v)`
// and `uint go_on(Complex v)`, which give a sample's outcome so far, and `Escape escape()`.

layout(std430, set = 0, binding = 1) readonly buffer Stages { Stage stages[]; };
layout(std430, set = 0, binding = 2) readonly buffer Numbers { Complex numbers[]; };
layout(std430, set = 0, binding = 3) readonly buffer Lookup { uint lookup[]; };

// Steps between two looks at the stages and for a cycle.
const uint RUN = 16u;
// The first of `numbers`.
const uint MINUS_MIDDLE = 0u, RIGHT = 1u, DOWN = 2u, CENTRE = 3u, CONSTANT = 4u, CONSTANT_SPREAD = 5u;
// The outcome beside PENDING, INSIDE and UNFINISHED.
const uint ESCAPED = 0u;
// Within this of the escape norm, float32 cannot tell the side. On the last step allowed, that is colour or black.
const float DOUBT = 1.0 / 1024.0;
// A digest that no point has.
const float NOTHING_REMEMBERED = 1e30;

struct Escape {
    // The last z, and its derivatives by a pixel to the right and by one down. All may be scaled down alike.
    vec2 z;
    vec4 derivatives;
    // log2 |z|^2, however they are scaled.
    float size;
    // How much of the last step counts, and the escape time minus the count.
    float fraction;
    float surplus;
};

// Of a sample that is inside: the steps that its orbit takes to settle.
float settling;

Complex constant_of(Complex v) { return product_plus(numbers[CONSTANT_SPREAD], v, numbers[CONSTANT]); }

// Brent's method, remembering a point each time the count's two leading bits change.
bool is_cycle(Complex z, inout real remembered, uvec2 count_before, uvec2 count) {
    real digest = mul_add(z.im, to_real(DIGEST_WEIGHT), z.re);
    bool same = abs(to_float(add(digest, -remembered))) <= SAME * abs(to_float(digest));
    if (count_is_below(count_quarter(count), count ^ count_before)) remembered = digest;
    if (same) settling = count_to_float(count);
    return same;
}
