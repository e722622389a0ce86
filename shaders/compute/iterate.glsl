// One thread takes one sample through its jumps and direct steps, as cardioid_core::skip describes.

layout(local_size_x = 64) in;

// The first is the jump from the start. It mirrors `Stage` in gpu/plan.rs.
struct Stage {
    // In `numbers`: the shift, the landing, the curve, the terms, then the cross terms.
    uint first_number;
    uint terms;
    uint cross_terms;
    uint steps;
    int unit;
    int landing_unit;
    float square_scale;
    float stripe_kept;
    float stripe_added;
};

// `z` and `derivative` are in units of 2^unit.
struct State {
    Complex z;
    real remembered;
    vec2 derivative;
    float stripe;
    uint count;
    int unit;
};

layout(std430, set = 0, binding = 1) readonly buffer Stages { Stage stages[]; };
// First the constant and its spread, then those of the inner plane if there is one.
layout(std430, set = 0, binding = 2) readonly buffer Numbers { Complex numbers[]; };
layout(std430, set = 0, binding = 3) readonly buffer Lookup { uint lookup[]; };
layout(std430, set = 0, binding = 4) readonly buffer Positions { vec2 positions[]; };
layout(std430, set = 0, binding = 5) buffer States { State states[]; };
// RESULT_WORDS for each sample: the count or a marker, the fraction, then z, the derivative and the stripe.
layout(std430, set = 0, binding = 6) buffer Results { uint results[]; };
layout(std430, set = 0, binding = 7) buffer Flag { uint any_pending; };

const uint PENDING = 0xFFFFFFFDu;
const uint INSIDE = 0xFFFFFFFEu;
const uint UNFINISHED = 0xFFFFFFFFu;
const uint RUN = 16u;

State state;

// `state.derivative` must be that of `u`.
void land(Stage stage, Complex u, vec2 v) {
    uint first_term = stage.first_number + 3u;
    Complex sum = numbers[first_term + stage.terms - 1u];
    vec2 slope = narrow(sum) * float(stage.terms);
    for (uint term = stage.terms - 1u; term > 0u; term--) {
        Complex coefficient = numbers[first_term + term - 1u];
        sum = product_add(sum, u, coefficient);
        slope = product(slope, narrow(u)) + narrow(coefficient) * float(term);
    }
    if (stage.cross_terms > 0u) {
        uint first_cross = first_term + stage.terms;
        Complex cross_sum = numbers[first_cross + stage.cross_terms - 1u];
        for (uint term = stage.cross_terms - 1u; term > 0u; term--) {
            cross_sum = product_add(cross_sum, u, numbers[first_cross + term - 1u]);
        }
        sum = product_add(cross_sum, widen(v), sum);
    }
    Complex landing = product_add(numbers[stage.first_number + 2u], widen(product(v, v)), numbers[stage.first_number + 1u]);
    state.z = product_add(sum, u, landing);
    state.unit = stage.landing_unit;
    state.count += min(stage.steps, parameters.limit - state.count);
#if PLANES > 0
    state.derivative = product(slope, state.derivative);
    state.stripe = state.stripe * stage.stripe_kept + stage.stripe_added;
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
    vec2 z = narrow(state.z);
    int size = exponent_of(max(abs(z.x), abs(z.y)));
    z *= power_of_two(-size);
    int slot = parameters.guard_exponent - exponent_of(dot(z, z) * 0.99999) - 2 * (size + state.unit);
    if (slot < 0 || parameters.lookup_length == 0u) return 0u;
    return lookup[min(uint(slot), parameters.lookup_length - 1u)] + 1u;
}

void leap(Stage stage, vec2 v) {
    change_unit(stage.unit);
    Complex shift = numbers[stage.first_number];
    Complex scaled = rescale(state.z, stage.square_scale);
#if PLANES > 0
    state.derivative = 2.0 * product(narrow(scaled), state.derivative) + narrow(shift) * parameters.pixel;
#endif
    land(stage, product_add(state.z, scaled, product_add(shift, widen(v), widen(vec2(0.0)))), v);
}

// Returns |z|² where it stopped.
float iterate_directly(Complex c) {
    change_unit(0);
    uint end = state.count + min(RUN, parameters.limit - state.count);
    float norm = 1.0;
    vec2 z = narrow(state.z);
    while (state.count < end && norm <= 256.0 && norm >= parameters.guard) {
#if PLANES > 0
        state.derivative = 2.0 * product(z, state.derivative) + narrow(numbers[1]) * parameters.pixel;
#endif
        state.z = square_add(state.z, c);
        state.count++;
        z = narrow(state.z);
        norm = dot(z, z);
#if PLANES > 1
        vec2 square = product(z, z);
        float wave = 2.0 * square.x * square.y / (dot(square, square) + STRIPE_SOFTNESS);
        state.stripe = mix(wave, state.stripe, STRIPE_MEMORY);
#endif
    }
    return norm;
}

// Brent's method, remembering a point each time the count's two leading bits change.
bool is_cycle(uint count_before) {
    real digest = mul_add(state.z.im, to_real(0.618034), state.z.re);
    bool same = abs(to_float(add(digest, -state.remembered))) <= SAME * abs(to_float(digest));
    if ((state.count ^ count_before) > state.count / 4u) state.remembered = digest;
    return same;
}

bool is_in_main_bulbs(vec2 c) {
    vec2 from_cusp = c - vec2(0.25, 0.0);
    float norm = dot(from_cusp, from_cusp);
    vec2 from_bulb = c + vec2(1.0, 0.0);
    float beyond = min(norm * (norm + from_cusp.x) - 0.25 * c.y * c.y, dot(from_bulb, from_bulb) - 0.0625);
    return beyond < -parameters.bulb_margin;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint result = index * uint(RESULT_WORDS);
    if (index >= parameters.samples) return;
    if (parameters.is_starting == 0u && results[result] != PENDING) return;

    vec2 position;
    if (parameters.columns == 0u) position = positions[index];
    else position = parameters.first + vec2(index % parameters.columns, index / parameters.columns) * parameters.step_size;
    vec2 v = parameters.centre + position.x * parameters.right + position.y * parameters.down;
    Complex c = product_add(numbers[1], widen(v), numbers[0]);

    uint outcome = PENDING;
    if (parameters.is_starting == 0u) {
        state = states[index];
    } else {
        state = State(c, to_real(1e30), vec2(parameters.pixel, 0.0), 0.0, 0u, 0);
        land(stages[0], widen(v), v);
        bool has_plane = parameters.bulb_margin > 0.0;
        if (has_plane && is_in_main_bulbs(narrow(product_add(numbers[3], widen(v), numbers[2])))) outcome = INSIDE;
    }

    for (uint work = 0u; work < parameters.budget && outcome == PENDING; work += RUN) {
        uint count_before = state.count;
        uint stage = find_stage();
        float norm = 0.0;
        if (stage > 0u) leap(stages[stage], v);
        else norm = iterate_directly(c);

        if (norm > 256.0) {
            outcome = state.count;
            results[result + 1u] = floatBitsToUint(4.0 - log2(log2(norm)));
        } else if (state.count >= parameters.limit) {
            outcome = UNFINISHED;
        } else if (is_cycle(count_before)) {
            outcome = INSIDE;
        }
    }

    results[result] = outcome;
    if (outcome == PENDING) {
        states[index] = state;
        any_pending = 1u;
    }
#if PLANES > 0
    results[result + 2u] = floatBitsToUint(to_float(state.z.re));
    results[result + 3u] = floatBitsToUint(to_float(state.z.im));
    results[result + 4u] = floatBitsToUint(state.derivative.x);
    results[result + 5u] = floatBitsToUint(state.derivative.y);
    results[result + 6u] = floatBitsToUint(state.stripe);
#endif
}
