// A batch's buffers, and where its samples lie. `State` comes before this file.

layout(std430, set = 0, binding = 4) readonly buffer Positions { Complex positions[]; };
layout(std430, set = 0, binding = 5) buffer States { State states[]; };
// See gpu/results.rs.
layout(std430, set = 0, binding = 6) buffer Results { uint results[]; };
// The sample of each thread, once most have finished.
layout(std430, set = 0, binding = 7) readonly buffer Chosen { uint chosen[]; };
layout(std430, set = 0, binding = 8) readonly buffer Pixels { uint pixels[]; };

// As gpu/layout.rs lays them out.
Complex position_of(uint index) {
    if (parameters.arrangement == LIST) return positions[index];
    uint outer = index / parameters.period, inner = index % parameters.period;
    if (parameters.arrangement == GRID) return scaled_plus(widen(vec2(inner, outer)), positions[1].re, positions[0]);
    Complex pattern = positions[1u + inner];
    if (parameters.arrangement == RINGS) return scaled_plus(pattern, positions[1u + parameters.period + outer].re, positions[0]);
    uint pixel = pixels[outer];
    Complex centre = plus(positions[0], widen(vec2(pixel % parameters.columns, pixel / parameters.columns)));
    return plus(centre, pattern);
}
