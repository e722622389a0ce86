// Smoke that rises from the attractor through curl noise, and thins as it ages.

vec3 wind(vec3 position) {
    return sqrt(strength) * (0.08 * curlNoise(position, time) + 0.11 * UP);
}

vec3 launch(vec3 position) {
    return wind(position);
}

Particle born(vec4 a, vec4 b, float moment) {
    // Rings sweep out sheets, whose folds catch the light.
    float ring = floor(sqrt(a.x) * 3.0);
    float angle = TAU * (floor(a.y * 40.0) + 0.3 * a.z) / 40.0;
    vec3 position = attractor + circle(angle) * (2.0 + 3.5 * ring) + 0.08 * inBall(b.xyz);
    return Particle(position, 0.0, wind(position), 0.5 + 0.3 * sin(angle + 0.5 * moment) + 0.15 * (1.0 - ring));
}

void move(inout Particle particle) {
    // Here damping is drag against the moving air.
    particle.velocity = mix(wind(particle.position), particle.velocity, decay);
    particle.position += particle.velocity * dt;
}

float tone(Particle particle) {
    return particle.trait + 0.35 - 0.007 * distance(particle.position, attractor);
}
