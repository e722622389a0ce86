// Stores a particle: with FUSED into every state texture at once, else into the one that `plane` names.

#ifdef HALF
// Rounds to a value that a half float holds exactly, so that the GPU's own rounding mode does not matter.
vec4 highPart(vec4 value) {
    vec4 unit = exp2(floor(log2(max(abs(value), 0.001))) - 10.0);
    return floor(value / unit + 0.5) * unit;
}
#endif

uniform int plane;

void write(Particle particle) {
    vec4 position = vec4(particle.position, particle.tone);
    vec4 velocity = vec4(particle.velocity, particle.trait);
#ifdef HALF
    vec4 positionLow = clamp(position, -6e4, 6e4);
    vec4 velocityLow = clamp(velocity, -6e4, 6e4);
    position = highPart(positionLow);
    velocity = highPart(velocityLow);
    positionLow = (positionLow - position) * LOW_SCALE;
    velocityLow = (velocityLow - velocity) * LOW_SCALE;
#endif
#ifdef FUSED
    gl_FragData[0] = position;
    gl_FragData[1] = velocity;
#ifdef HALF
    gl_FragData[2] = positionLow;
    gl_FragData[3] = velocityLow;
#endif
#else
    gl_FragColor = plane == 0 ? position : velocity;
#ifdef HALF
    if (plane > 1) gl_FragColor = plane == 2 ? positionLow : velocityLow;
#endif
#endif
}
