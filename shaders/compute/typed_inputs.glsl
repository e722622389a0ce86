// What comes before a typed formula's own functions. gpu/typed.rs fills these buffers.

layout(std430, set = 0, binding = 1) readonly buffer Stages { Stage stages[]; };
layout(std430, set = 0, binding = 2) readonly buffer Numbers { Complex numbers[]; };
layout(std430, set = 0, binding = 3) readonly buffer Lookup { uint lookup[]; };

const uint MINUS_MIDDLE = 0u, TOLERANCE = 1u, STEP_WORK = 0u;
#define TYPED_NUMBER(index) numbers[2 + index].re

// The outcome beside PENDING, INSIDE and UNFINISHED.
const uint ENDED = 0u;

struct State {
    double count;
    double due;
    double variables[STATES];
};
