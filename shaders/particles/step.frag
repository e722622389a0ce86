// Advances every particle by several steps, with one read and one write of its state.

uniform vec2 stride;

void main() {
    // gl_FragCoord is already at the texel's centre.
    vec2 texel = gl_FragCoord.xy * texelSize;
    vec4 position = readPosition(texel);
    vec4 velocity = readVelocity(texel);
    Particle particle = Particle(position.xyz, position.w, velocity.xyz, velocity.w);
    advance(particle, stride);
    particle.tone = tone(particle);
    write(particle);
}
