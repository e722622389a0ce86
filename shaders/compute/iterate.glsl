// One thread takes one sample as far as its budget allows, by the method that comes before this file.

const float FARTHEST = 3.4e38;

// A sample's `v`.
Complex offset_of(Complex position) {
    Complex down = scaled_plus(numbers[DOWN], add(position.im, numbers[MINUS_MIDDLE].im), numbers[CENTRE]);
    return scaled_plus(numbers[RIGHT], add(position.re, numbers[MINUS_MIDDLE].re), down);
}

// The channels of an orbit that has escaped, as iterate/cpu/slope.rs reads them.
vec4 measure(Escape end) {
    vec4 channels = vec4(0.0, 1.0, 0.0, 0.0);
#if WITH_DERIVATIVE
    // By its bits, since it overflows on the set's very edge. It vanishes where there is no slope.
    ivec4 bits = floatBitsToInt(end.derivatives) & ivec4(0x7fffffff);
    int size = exponent_of(intBitsToFloat(max(max(bits.x, bits.y), max(bits.z, bits.w))));
    vec4 slopes = end.derivatives * power_of_two(-size);
    vec2 gradient = vec2(dot(end.z, slopes.xy), dot(end.z, slopes.zw));
    if (size <= -126 || (size <= 126 && all(equal(gradient, vec2(0.0))))) {
        channels.x = FARTHEST;
    } else if (size <= 126) {
        float away = dot(end.z, end.z) / length(gradient) * 0.5 * log(2.0) * end.size;
        channels = vec4(min(away * power_of_two(-size), FARTHEST), normalize(gradient), 0.0);
    }
#endif
#if WITH_STRIPES
    channels.w = average_at_escape(state.stripe, wave(end.z), end.fraction);
#endif
    return channels;
}

// The others, as iterate/cpu/trail.rs reads them, each into its word of `result`.
void measure_further(uint result, Escape end, vec2 c) {
    vec2 z = end.z;
    float fraction = end.fraction;
#ifdef ANGLE_WORD
    float turns = atan(z.y, z.x) / radians(360.0);
    results[result + ANGLE_WORD] = floatBitsToUint(turns < 0.0 ? turns + 1.0 : turns);
#endif
#if WITH_TRAIL
    Trail trail = state.trail;
    vec2 waves = shape_waves(z, c);
    uvec4 traps = floatBitsToUint(traps_at_escape(trail.traps, fraction));
#endif
#ifdef OVERSHOOT_WORD
    results[result + OVERSHOOT_WORD] = floatBitsToUint(end.surplus + trail.steps_beyond - 1.0);
#endif
#ifdef TRIANGLE_WORD
    results[result + TRIANGLE_WORD] = floatBitsToUint(average_at_escape(trail.shapes.x, waves.x, fraction));
#endif
#ifdef CURVATURE_WORD
    results[result + CURVATURE_WORD] = floatBitsToUint(average_at_escape(trail.shapes.y, waves.y, fraction));
#endif
#ifdef POINTTRAP_WORD
    results[result + POINTTRAP_WORD] = traps.x;
#endif
#ifdef LINETRAP_WORD
    results[result + LINETRAP_WORD] = traps.y;
#endif
#ifdef CROSSTRAP_WORD
    results[result + CROSSTRAP_WORD] = traps.z;
#endif
#ifdef RINGTRAP_WORD
    results[result + RINGTRAP_WORD] = traps.w;
#endif
#ifdef ATOMDOMAIN_WORD
    results[result + ATOMDOMAIN_WORD] = floatBitsToUint(count_to_float(count_minus(state.count, trail.nearest_age)));
#endif
}

void main() {
    uint index = THREAD;
    if (index >= parameters.threads) return;
    if (parameters.is_chosen == 1u) index = chosen[index];
    uint result = index * parameters.result_words;
    // Never so. A binding that no line reads would be dropped from the kernel's layout.
    if (ONE == 0.0) results[result] = stages[0].terms + lookup[0];
    if (parameters.is_starting == 0u && results[result + FRACTION_WORD] != PENDING) return;

    Complex v = offset_of(position_of(index));
    uint outcome = PENDING;
    settling = 0.0;
    if (parameters.is_starting == 0u) state = states[index];
    else outcome = start(v);
    if (outcome == PENDING) outcome = go_on(v);

    if (outcome == ESCAPED) {
        Escape end = escape();
        outcome = floatBitsToUint(end.surplus);
        results[result] = state.count.x;
        if (parameters.is_long == 1u) results[result + parameters.result_words - 1u] = state.count.y;
#if WITH_DERIVATIVE || WITH_STRIPES
        uvec4 channels = floatBitsToUint(measure(end));
        for (uint channel = 0u; channel < 4u; channel++) results[result + CHANNELS_WORD + channel] = channels[channel];
#endif
        measure_further(result, end, narrow(constant_of(v)));
    } else if (outcome == PENDING) {
        states[index] = state;
    } else {
        results[result] = floatBitsToUint(settling);
    }
    results[result + FRACTION_WORD] = outcome;
}
