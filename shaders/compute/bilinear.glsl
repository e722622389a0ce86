// The method of the other built-in formulas, as docs/bilinear.md describes.

struct State {
    // In units of 2^unit. On a track it is the offset from that.
    Tangent z;
    real remembered;
    // On a track, the steps before its first station.
    uvec2 count;
    float stripe;
    int unit;
    int phase;
    // The track's record or else 0, the station on it, and the size of the sample's stage.
    uint track;
    uint station;
    int size;
#if WITH_TRAIL
    Trail trail;
#endif
};

// Records, as gpu/tracks.rs writes them.
const uint PLAN = 6u, START = 7u, PATCH_ORIGIN = 8u, PATCH_AXES = 9u, PATCH_TERMS = 11u;
// A z past this power of two is scaled down to it for the channels, which then no longer depend on its size.
const int LARGEST_EXPONENT = 12;

State state;

Complex mapped_plus(Complex first, Complex second, Complex by, Complex addend) {
    return scaled_plus(first, by.re, scaled_plus(second, by.im, addend));
}

vec4 both_mapped(vec2 first, vec2 second, vec4 by) {
    return vec4(first * by.x + second * by.y, first * by.z + second * by.w);
}

vec4 of_v() { return vec4(narrow(numbers[RIGHT]), narrow(numbers[DOWN])); }

int size_of(vec2 z) { return exponent_of(max(abs(z.x), abs(z.y))); }

void change_unit(int unit) {
    state.z = scaled(state.z, power_of_two(state.unit - unit));
    state.unit = unit;
}

// Brings z to about 1, or its derivative where it is zero.
void normalise() {
    vec2 z = narrow(state.z.value);
#if WITH_DERIVATIVE
    if (all(equal(z, vec2(0.0)))) z = abs(state.z.derivatives.xy) + abs(state.z.derivatives.zw);
#endif
    if (any(notEqual(z, vec2(0.0)))) change_unit(state.unit + size_of(z));
}

void add_to_z(Complex value, vec4 derivatives, int unit) {
    change_unit(max(state.unit, unit));
    float factor = power_of_two(unit - state.unit);
    state.z = Tangent(plus(state.z.value, rescale(value, factor)), state.z.derivatives + derivatives * factor);
}

void add_constant(Complex v) {
    real radius = numbers[PLAN].re;
    add_to_z(Complex(mul(v.re, radius), mul(v.im, radius)), of_v() * to_float(radius), exponent_word(PLAN, 0u));
    normalise();
}

void next_phase() { state.phase = state.phase + 1 == PHASES ? 0 : state.phase + 1; }

uint station_record() { return word(state.track, 1u) + state.station; }

// Tells the channels of the point that a step has led to.
void note(Complex z, int unit, Complex v) {
#if WITH_STRIPES || WITH_TRAIL
    unit = min(unit, LARGEST_EXPONENT - size_of(narrow(z)));
#endif
#if WITH_STRIPES
    state.stripe = mix(wave(narrow(z) * power_of_two(unit)), state.stripe, MEMORY);
#endif
#if WITH_TRAIL
    state.trail = after_step(state.trail, z, unit, narrow(constant_of(v)));
#endif
}

// The sample itself, from its offset.
void add_station() {
    uint station = station_record();
    add_to_z(numbers[station], vec4(0.0), exponent_word(station, 0u));
}

void note_station(Complex v, bool is_start) {
#if WITH_STRIPES || WITH_TRAIL
    Tangent offset = state.z;
    int unit = state.unit;
    add_station();
    if (!is_start) note(state.z.value, state.unit, v);
#if WITH_TRAIL
    if (is_start) state.trail = after_arrival(state.trail, state.z.value, state.unit, true);
#endif
    state.z = offset;
    state.unit = unit;
#endif
}

// Takes the longest block that serves, if any does. Returns the work of looking.
uint take_block(Complex v) {
    uint block = 0u, steps = SHORTEST_BLOCK, level = word(state.track, 2u), work = 0u;
    for (; (state.station & (steps - 1u)) == 0u && state.station / steps < word(level, 1u); level++) {
        uint longer = word(level, 0u) + 4u * (state.station / steps);
        if (state.size > exponent_word(longer, 1u)) break;
        block = longer;
        steps *= 2u;
        work++;
    }
    if (block == 0u) return 0u;
    Complex first = numbers[block], second = numbers[block + 1u], zero = widen(vec2(0.0));
    state.z = Tangent(mapped_plus(first, second, state.z.value, zero), both_mapped(narrow(first), narrow(second), state.z.derivatives));
    state.unit += exponent_word(block, 0u);
    first = numbers[block + 2u];
    second = numbers[block + 3u];
    add_to_z(mapped_plus(first, second, v, zero), both_mapped(narrow(first), narrow(second), of_v()), exponent_word(block + 2u, 0u));
    normalise();
    state.station += steps / 2u;
    state.phase = int((uint(state.phase) + steps / 2u) % uint(PHASES));
#if WITH_STRIPES
    state.stripe = state.stripe * stages[word(block, 2u)].kept + stages[word(block, 2u)].stripe;
#endif
#if WITH_TRAIL
    state.trail = after_crossing(state.trail, stages[word(block, 2u)]);
#endif
    return work;
}

void take_single_step(Complex v) {
    uint station = station_record();
    int exponent = exponent_word(station, 0u);
    offset_share = power_of_two(state.unit - exponent);
    offset_unit = state.unit;
    next_fold = word(station, 2u);
    state.z = raised(Offset(numbers[station], state.z), state.phase).offset;
    state.unit += (power_of(state.phase) - 1) * exponent;
    add_constant(v);
    next_phase();
    state.station++;
    note_station(v, false);
}

bool must_leave() {
    uint station = station_record();
    vec2 offset = narrow(state.z.value) * power_of_two(min(state.unit - exponent_word(station, 0u), 30));
    return state.station == word(state.track, 0u) || dot(offset, offset) > uintBitsToFloat(word(station, 1u));
}

// From z itself to z to the power, whatever its size.
void raise() {
    normalise();
    state.z = raised(state.z, state.phase);
    state.unit *= power_of(state.phase);
    state.count = count_plus(state.count, uvec2(1u, 0u));
}

// How far |z|^p is below the guard, in half bits, given the power of two just above |z|^2.
int below_guard(int exponent) { return word(PLAN, 1u) == 0u ? -1 : 2 * TOP_SIZE - exponent * power_of(state.phase); }

// Takes the step from near 0 that leads to a track, if z is that near.
bool take_pass(Complex v) {
    vec2 z = narrow(state.z.value);
    int size = size_of(z);
    z *= power_of_two(-size);
    int below = below_guard(max(exponent_of(dot(z, z)) + 2 * (size + state.unit), -(1 << 26)));
    if (below < 0) return false;
    state.size = TOP_SIZE - STAGE_BITS * min(below / (2 * STAGE_BITS), int(word(PLAN, 1u)) - 1);
    state.track = word(PLAN, 2u) + uint(state.phase);
    state.station = 0u;
    raise();
    add_constant(v);
    next_phase();
    note_station(v, false);
    return true;
}

// Its square may overflow.
float norm_now() {
    vec2 z = clamp(narrow(state.z.value) * power_of_two(min(state.unit, 8)), vec2(-1e9), vec2(1e9));
    return dot(z, z);
}

void iterate_directly(Complex v) {
    Complex c = constant_of(v);
    vec4 of_constant = of_v() * to_float(numbers[CONSTANT_SPREAD].re);
    if (norm_now() > ESCAPE_NORM) {
        // A Julia start may lie beyond the escape radius, and still takes its first step.
        raise();
        add_to_z(c, of_constant, 0);
        normalise();
        next_phase();
        note(state.z.value, state.unit, v);
        return;
    }
    change_unit(0);
    uint steps = 0u, most = count_min(count_minus(parameters.limit, state.count), uvec2(RUN, 0u)).x;
    while (steps < most) {
        Tangent power = raised(state.z, state.phase);
        state.z = Tangent(plus(power.value, c), power.derivatives + of_constant);
        next_phase();
        note(state.z.value, 0, v);
        steps++;
        float norm = norm_now();
        if (norm > ESCAPE_NORM - DOUBT || below_guard(exponent_of(norm)) >= 0) break;
    }
    state.count = count_plus(state.count, uvec2(steps, 0u));
}

bool has_escaped() {
    float norm = norm_now();
    if (abs(norm - ESCAPE_NORM) <= DOUBT) norm = ESCAPE_NORM + DOUBT * side_of(rescale(state.z.value, power_of_two(state.unit)), ESCAPE_NORM);
    return norm > ESCAPE_NORM && any(notEqual(state.count, uvec2(0u)));
}

// By Horner's rule in each variable.
Tangent patch_at(Complex v) {
    Complex place = mapped_plus(numbers[PATCH_AXES], numbers[PATCH_AXES + 1u], v, numbers[PATCH_ORIGIN]), value = widen(vec2(0.0));
    vec2 by_x = vec2(0.0), by_y = vec2(0.0);
    uint record = PATCH_TERMS;
    for (uint terms = 1u; terms <= word(PATCH_AXES, 0u); terms++) {
        Complex sum = widen(vec2(0.0));
        vec2 slope = vec2(0.0);
        for (uint term = 0u; term < terms; term++) {
            slope = slope * to_float(place.re) + narrow(sum);
            sum = scaled_plus(sum, place.re, numbers[record++]);
        }
        by_x = by_x * to_float(place.im) + slope;
        by_y = by_y * to_float(place.im) + narrow(value);
        value = scaled_plus(value, place.im, sum);
    }
    return Tangent(value, both_mapped(by_x, by_y, both_mapped(narrow(numbers[PATCH_AXES]), narrow(numbers[PATCH_AXES + 1u]), of_v())));
}

uint start(Complex v) {
    state.remembered = to_real(NOTHING_REMEMBERED);
    state.count = uvec2(word(PATCH_ORIGIN, 0u), word(PATCH_ORIGIN, 1u));
    state.phase = int(word(PATCH_ORIGIN, 2u));
    state.stripe = 0.0;
    state.track = word(START, 1u);
    state.station = 0u;
    state.size = exponent_word(START, 2u);
    state.unit = exponent_word(START, 0u);
#if WITH_TRAIL
    state.trail = start_trail();
#endif
    if (state.track == 0u) {
        state.z = patch_at(v);
#if WITH_TRAIL
        // A Julia orbit's start is a pass near 0.
        if (to_float(numbers[CONSTANT_SPREAD].re) == 0.0) state.trail = after_arrival(state.trail, state.z.value, 0, true);
#endif
    } else {
        real radius = numbers[START].re;
        state.z = Tangent(Complex(mul(v.re, radius), mul(v.im, radius)), of_v() * to_float(radius));
        normalise();
        note_station(v, state.count.x == 0u);
    }
    return count_is_below(parameters.limit, state.count) ? UNFINISHED : PENDING;
}

uint go_on(Complex v) {
    for (uint work = 0u; work < parameters.budget; work += 4u) {
        uvec2 count_before = state.count;
        if (state.track == 0u) {
            if (take_pass(v)) continue;
            iterate_directly(v);
            work += RUN;
        } else if (must_leave()) {
            add_station();
            normalise();
            state.count = count_plus(state.count, uvec2(state.station, 0u));
            state.track = 0u;
            if (all(equal(state.count, uvec2(0u)))) continue;
            // The step to the track counts with those on it.
            count_before = count_minus(count_max(count_before, uvec2(1u, 0u)), uvec2(1u, 0u));
        } else {
            uint looking = take_block(v);
            if (looking == 0u) take_single_step(v);
            work += looking;
            continue;
        }
        if (count_is_below(parameters.limit, state.count)) return UNFINISHED;
        if (has_escaped()) return ESCAPED;
        if (all(equal(state.count, parameters.limit))) return UNFINISHED;
        if (is_cycle(state.z.value, state.remembered, count_before, state.count)) return INSIDE;
    }
    return PENDING;
}

Escape escape() {
    int exponent = size_of(narrow(state.z.value)) + state.unit;
    int excess = max(exponent - LARGEST_EXPONENT, 0);
    change_unit(excess);
    vec2 z = narrow(state.z.value);
    float size = log2(dot(z, z)) + 2.0 * float(excess);
    float inverse = 1.0 / log2(float(power_of(state.phase == 0 ? PHASES - 1 : state.phase - 1)));
    float fraction = 1.0 + (3.0 - log2(size)) * inverse;
    return Escape(z, state.z.derivatives, size, fraction, fraction + 2.0 - 2.0 * inverse);
}
