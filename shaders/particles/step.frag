// Advances every particle by several steps, with one read and one write of its state.

uniform vec2 stride;

// The target is as large as the state textures, so this is a texel's centre.
varying vec2 place;

void main() {
    vec4 position = readPosition(place);
    vec4 velocity = readVelocity(place);
    Particle particle = Particle(position.xyz, position.w, velocity.xyz, velocity.w);
    advance(particle, stride);
    particle.tone = tone(particle);
    write(particle);
}
