// Escape times of a typed formula, in float32. crates/core/src/typed/glsl.rs writes the functions that it calls.
// The uniforms, TIMES and SLOPES are as in iterate.frag.

uniform int limit;
uniform vec2 middle;
uniform vec2 gridOrigin;
uniform float gridStep;

void main() {
    vec2 fromMiddle = gridOrigin + gridStep * gl_FragCoord.xy - middle;
    typed_begin(fromMiddle.x, fromMiddle.y);
    bool goesOn = true;
    float steps = 0.0;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        if (i >= limit || !goesOn) break;
        goesOn = typed_advance();
        steps += 1.0;
    }
    typed_finish();
#ifdef TIMES
    // A formula may set any escape time, and only these can be packed.
    float remainder = clamp(typed_remainder, 1.0 - float(BIAS) - steps, 65000.0 - steps);
    gl_FragData[0] = goesOn ? INSIDE : packEscape(steps, remainder);
#endif
#ifdef SLOPES
    gl_FragData[SLOPES] = goesOn ? vec4(0.0) : packSlope(typed_Distance, vec2(typed_NormalRight, typed_NormalDown));
#endif
}
