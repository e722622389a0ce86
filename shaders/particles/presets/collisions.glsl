// A fall of particles that bounces off a sphere, which is at the attractor, and off the floor.

vec3 launch(vec3 position) {
    return sqrt(strength) * (0.008 * position + 0.2 * UP);
}

Particle born(vec4 a, vec4 b, float moment) {
    float jet = floor(a.x * 24.0);
    float angle = TAU * jet / 24.0 + 0.35 * moment;
    float radius = 9.0 + 4.5 * sin(0.6 * moment + jet * TAU / 6.0);
    vec3 position = 56.0 * UP + circle(angle) * radius + 0.3 * inBall(b.xyz);
    // A few spray wide.
    vec3 spray = inBall(a.yzw) * (b.w < 0.15 ? 1.5 : 0.03);
    return Particle(position, 0.0, spray - 0.05 * sqrt(strength) * UP, 0.0);
}

// Pushes a particle out of a surface that it is `depth` inside, and heats it by the blow.
void bounce(inout Particle particle, vec3 normal, float depth, float restitution) {
    if (depth <= 0.0) return;
    float approach = min(dot(particle.velocity, normal), 0.0);
    particle.position += normal * depth;
    particle.velocity -= (1.0 + restitution) * approach * normal;
    // Friction, in proportion to the blow.
    particle.velocity *= exp(0.004 * approach);
    particle.trait = min(particle.trait - 0.024 * approach, 1.0);
}

void move(inout Particle particle) {
    integrate(particle, -0.006 * strength * UP);
    particle.trait *= 1.0 - 1.1 * dt;
    vec3 d = particle.position - attractor + 1e-6 * UP;
    float radius = max(length(d), 1e-9);
    bounce(particle, d / radius, SPHERE_RADIUS - radius, 0.3);
    bounce(particle, UP, FLOOR - particle.position.y, 0.5);
}

float tone(Particle particle) {
    return 0.1 + 1.1 * particle.trait;
}
