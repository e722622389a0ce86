// What the host sends for each dispatch. It mirrors `Parameters` in gpu/plan.rs.

layout(set = 0, binding = 0) uniform Parameters {
    vec2 first;
    vec2 right;
    vec2 down;
    vec2 centre;
    float step_size;
    // Zero for a list of positions.
    uint columns;
    uint samples;
    uint limit;
    // The work that one thread may do before it saves its state.
    uint budget;
    uint is_starting;
    int guard_exponent;
    uint lookup_length;
    float guard;
    float pixel;
    // Zero without an inner plane.
    float bulb_margin;
    float one;
} parameters;

#define ONE parameters.one
