// The method of z^2 + c: jumps and direct steps, as docs/jumps.md describes.

// `z` and `derivative` are in units of 2^unit.
struct State {
    Complex z;
    real remembered;
    vec2 derivative;
    uvec2 count;
    float stripe;
    int unit;
#if WITH_TRAIL
    Trail trail;
#endif
};

// After this many steps, a run that has to be taken twice costs little.
const uint LONG_ORBIT = 256u;
// Places in `numbers`: after those that every method has, and from a stage's first.
const uint INNER_CONSTANT = 6u, INNER_SPREAD = 7u;
const uint SHIFT = 0u, LANDING = 1u, CURVE = 2u, FIRST_TERM = 3u;
// |z|^2 is rounded here and again in `iterate_directly`. Erring low ensures that what stopped there finds a stage.
const float ROUNDED_DOWN = 0.99999;

State state;

// `state.derivative` must be that of `u`.
void land(Stage stage, Complex u, Complex v) {
    uint first_term = stage.first_number + FIRST_TERM;
    Complex sum = numbers[first_term + stage.terms - 1u];
    vec2 slope = narrow(sum) * float(stage.terms);
    for (uint term = stage.terms - 1u; term > 0u; term--) {
        Complex coefficient = numbers[first_term + term - 1u];
        sum = product_plus(sum, u, coefficient);
        slope = product(slope, narrow(u)) + narrow(coefficient) * float(term);
    }
    if (stage.cross_terms > 0u) {
        uint first_cross = first_term + stage.terms;
        Complex cross_sum = numbers[first_cross + stage.cross_terms - 1u];
        for (uint term = stage.cross_terms - 1u; term > 0u; term--) {
            cross_sum = product_plus(cross_sum, u, numbers[first_cross + term - 1u]);
        }
        sum = product_plus(cross_sum, v, sum);
    }
    Complex landing = numbers[stage.first_number + LANDING];
    Complex curve = numbers[stage.first_number + CURVE];
    if (any(notEqual(narrow(curve), vec2(0.0)))) landing = product_plus(product_plus(v, v, widen(vec2(0.0))), curve, landing);
    state.z = product_plus(sum, u, landing);
    state.unit = stage.landing_unit;
    state.count = count_min(count_plus(state.count, stage.steps), parameters.limit);
#if WITH_DERIVATIVE
    state.derivative = product(slope, state.derivative);
#endif
#if WITH_STRIPES
    state.stripe = state.stripe * stage.kept + stage.stripe;
#endif
#if WITH_TRAIL
    state.trail = after_jump(state.trail, stage, state.z);
#endif
}

void change_unit(int unit) {
    float factor = power_of_two(state.unit - unit);
    state.z = rescale(state.z, factor);
    state.derivative *= factor;
    state.unit = unit;
}

// Zero for direct iteration.
uint find_stage() {
    if (parameters.lookup_length == 0u) return 0u;
    vec2 z = narrow(state.z);
    int size = exponent_of(max(abs(z.x), abs(z.y)));
    z *= power_of_two(-size);
    int slot = parameters.guard_exponent - exponent_of(dot(z, z) * ROUNDED_DOWN) - 2 * (size + state.unit);
    if (slot < 0) return 0u;
    return lookup[min(uint(slot), parameters.lookup_length - 1u)] + 1u;
}

void take_jump(Stage stage, Complex v) {
    change_unit(stage.unit);
    Complex shift = numbers[stage.first_number + SHIFT];
    Complex scaled = rescale(state.z, stage.square_scale);
#if WITH_DERIVATIVE
    state.derivative = 2.0 * product(narrow(scaled), state.derivative) + narrow(shift) * parameters.pixel;
#endif
    land(stage, product_plus(state.z, scaled, product_plus(shift, v, widen(vec2(0.0)))), v);
}

float norm_now() { return dot(narrow(state.z), narrow(state.z)); }

void take_step(Complex c) {
#if WITH_DERIVATIVE
    vec2 of_constant = narrow(numbers[CONSTANT_SPREAD]) * parameters.pixel;
    state.derivative = DERIVATIVE(narrow(state.z), state.derivative, of_constant);
#endif
    state.z = STEP(state.z, c);
#if WITH_STRIPES
    state.stripe = mix(wave(narrow(state.z)), state.stripe, MEMORY);
#endif
#if WITH_TRAIL
    state.trail = after_step(state.trail, state.z, 0, narrow(c));
#endif
}

// Takes a whole run, or nothing if it escapes on the way. Looking at each step would be most of the time of the few
// long orbits that end a batch.
bool run_unchecked(Complex c) {
    State before = state;
    for (uint steps = 0u; steps < RUN; steps += 4u) {
        take_step(c);
        take_step(c);
        take_step(c);
        take_step(c);
    }
    // By its bits, since it may be no number by now.
    bool is_whole = floatBitsToUint(norm_now()) < floatBitsToUint(ESCAPE_NORM - DOUBT);
    if (!is_whole) state = before;
    return is_whole;
}

// Returns |z|² if it may have escaped.
float iterate_directly(Complex c) {
    change_unit(0);
    uint steps = 0u, most = count_min(count_minus(parameters.limit, state.count), uvec2(RUN, 0u)).x;
    float norm = 1.0;
    if (parameters.guard == 0.0 && most == RUN && state.count.x >= LONG_ORBIT) {
        if (run_unchecked(c)) steps = RUN;
    }
    for (; steps < most && norm <= ESCAPE_NORM - DOUBT && norm >= parameters.guard; steps++) {
        take_step(c);
        norm = norm_now();
    }
    if (abs(norm - ESCAPE_NORM) <= DOUBT) norm = ESCAPE_NORM + DOUBT * side_of(state.z, ESCAPE_NORM);
    state.count = count_plus(state.count, uvec2(steps, 0u));
    return norm;
}

uint start(Complex v) {
    state.remembered = to_real(NOTHING_REMEMBERED);
    state.derivative = vec2(parameters.pixel, 0.0);
    state.count = uvec2(0u);
    state.stripe = 0.0;
#if WITH_TRAIL
    state.trail = start_trail();
#endif
    land(stages[0], v, v);
    if (parameters.inner_margin == 0.0) return PENDING;
    vec2 inner = narrow(product_plus(numbers[INNER_SPREAD], v, numbers[INNER_CONSTANT]));
    float depth = MAIN_COMPONENTS(inner);
    if (depth <= parameters.inner_margin) return PENDING;
    settling = parameters.main_settling / depth;
    return INSIDE;
}

uint go_on(Complex v) {
    Complex c = constant_of(v);
    for (uint work = 0u; work < parameters.budget; work += RUN) {
        uvec2 count_before = state.count;
        uint stage = find_stage();
        if (stage > 0u) take_jump(stages[stage], v);
        else if (iterate_directly(c) > ESCAPE_NORM) return ESCAPED;

        if (all(equal(state.count, parameters.limit))) return UNFINISHED;
        if (is_cycle(state.z, state.remembered, count_before, state.count)) return INSIDE;
    }
    return PENDING;
}

Escape escape() {
    vec2 right = product(state.derivative, narrow(numbers[RIGHT]) / parameters.pixel);
    vec2 down = product(state.derivative, narrow(numbers[DOWN]) / parameters.pixel);
    float size = log2(norm_now()), fraction = 4.0 - log2(size);
    return Escape(narrow(state.z), vec4(right, down), size, fraction, fraction);
}
