// The channels that follow every point of an orbit, as crates/core/src/tail.rs and iterate/cpu/trail.rs have them.

// All but the stripe, which is far more often wanted alone.
struct Trail {
    // Point, line, cross and ring.
    vec4 traps;
    // Triangle and curvature.
    vec2 shapes;
    // The least |z|^2 so far, as its exponent and its mantissa's bits, and the steps since.
    ivec2 least_size;
    uvec2 nearest_age;
    float steps_beyond;
};

Trail start_trail() { return Trail(vec4(2.0 * FARTHEST_TRAP), vec2(0.0), ivec2(0x7fffffff), uvec2(0u), 0.0); }

float wave(vec2 z) {
    vec2 square = product(z, z);
    return 2.0 * square.x * square.y / (dot(square, square) + SOFTNESS);
}

vec2 shape_waves(vec2 z, vec2 c) {
    float square = dot(z - c, z - c), shorter = min(square, dot(c, c)), longer = max(square, dot(c, c));
    vec2 turn = STEP(z, c) + z;
    float size = abs(turn.x) + abs(turn.y);
    return vec2(
        (length(z) - sqrt(longer)) * sqrt(shorter) / (shorter + SOFTNESS),
        -turn.x * size / (size * size + TURN_SOFTNESS)
    );
}

vec4 trap_distances(vec2 z) {
    float size = length(z);
    return vec4(size, abs(z.y), min(abs(z.x), abs(z.y)), abs(size - 1.0)) + vec4(TRAP_BOWL * dot(z, z));
}

// From 0 to 1. The last step, which brought `last_wave`, counts in part.
float average_at_escape(float average, float last_wave, float fraction) {
    float before = (average - (1.0 - MEMORY) * last_wave) / MEMORY;
    return 0.5 + 0.5 * mix(before, average, clamp(fraction, 0.0, 1.0));
}

vec4 traps_at_escape(vec4 traps, float fraction) {
    return min(traps - vec4(TRAP_FADE * (1.0 - clamp(fraction, 0.0, 1.0))), vec4(FARTHEST_TRAP));
}

// The sign of |z|^2 - bound, where float32 cannot tell it.
float side_of(Complex z, float bound) {
    return sign(to_float(mul_add(z.re, z.re, mul_add(z.im, z.im, to_real(-bound)))));
}

Trail after_pass(Trail trail, ivec2 size, uvec2 age) {
    if (size.x == trail.least_size.x ? size.y < trail.least_size.y : size.x < trail.least_size.x) {
        trail.least_size = size;
        trail.nearest_age = age;
    }
    return trail;
}

// Looks at where a step or a jump has led, which is in units of 2^unit. A start is never the first step beyond.
Trail after_arrival(Trail trail, Complex z, int unit, bool is_start) {
#if WITH_STEPS_BEYOND
    Complex plain = rescale(z, power_of_two(unit));
    if (!is_start && trail.steps_beyond == 0.0 && dot(narrow(plain), narrow(plain)) > 0.999 * BEYOND_NORM) {
        trail.steps_beyond = max(side_of(plain, BEYOND_NORM), 0.0);
    }
#endif
#if WITH_NEAREST_PASS
    int bits = floatBitsToInt(dot(narrow(z), narrow(z)));
    trail = after_pass(trail, ivec2((bits >> 23) + 2 * unit, bits & 0x7fffff), uvec2(0u));
#endif
    return trail;
}

Trail after_step(Trail trail, Complex z, int unit, vec2 c) {
    vec2 plain = narrow(z) * power_of_two(unit);
#if WITH_SHAPE_AVERAGES
    trail.shapes = mix(shape_waves(plain, c), trail.shapes, vec2(MEMORY));
#endif
#if WITH_TRAPS
    trail.traps = min(trail.traps + vec4(TRAP_FADE), trap_distances(plain));
#endif
    trail.steps_beyond += sign(trail.steps_beyond);
    trail.nearest_age = count_plus(trail.nearest_age, uvec2(1u, 0u));
    return after_arrival(trail, z, unit, false);
}

// The reference's steps stand in for the sample's.
Trail after_crossing(Trail trail, Stage stage) {
    trail.shapes = trail.shapes * stage.kept + stage.shapes;
    trail.traps = min(trail.traps + vec4(stage.faded), stage.traps);
    trail.steps_beyond = trail.steps_beyond > 0.0 ? trail.steps_beyond + count_to_float(stage.steps) : stage.steps_beyond;
    trail.nearest_age = count_plus(trail.nearest_age, stage.steps);
    return after_pass(trail, stage.least_size, stage.nearest_age);
}

Trail after_jump(Trail trail, Stage stage, Complex z) {
    if (stage.is_landing_a_pass == 0u) return trail;
    return after_arrival(after_crossing(trail, stage), z, stage.landing_unit, all(equal(stage.steps, uvec2(0u))));
}
