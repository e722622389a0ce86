// A gravity vortex: spiral arms wind into the attractor, which throws what it swallows out along its axis.

const float THROAT = 3.5;
// The trait of a particle in a jet.
const float EJECTED = -1.0;

vec3 launch(vec3 position) {
    return orbit(position, UP);
}

Particle born(vec4 a, vec4 b, float moment) {
    float radius = mix(7.0, 68.0, a.x * (0.6 + 0.4 * a.x));
    float arm = floor(a.y * 3.0);
    // Each arm is a sheaf of threads, densest along its spine, in a thin haze.
    float thread = (floor(a.z * 9.0) - 4.0) / 4.0;
    float haze = step(0.85, a.w);
    float angle = TAU * (arm / 3.0 + haze * b.w) - 1.6 * log(radius) + 0.12 * moment + 0.3 * thread * abs(thread);
    vec3 position = attractor + radius * circle(angle) + inBall(b.xyz) * (0.4 + 5.0 * haze);
    return Particle(position, 0.0, orbit(position, UP), 0.5 + 0.5 * thread);
}

void move(inout Particle particle) {
    vec3 d = particle.position - attractor;
    float speed = sqrt(strength);
    if (particle.trait < -0.5) {
        // A damped spring narrows the jet towards its axis as thrust drives it out.
        vec3 inwards = (14.0 * d + 0.7 * particle.velocity) * vec3(-1.0, 0.0, -1.0);
        integrate(particle, inwards + UP * sign(d.y) * 0.1 * speed);
    } else if (dot(d, d) < THROAT * THROAT) {
        float side = d.y > 0.0 ? 1.0 : -1.0;
        particle.velocity = 0.1 * particle.velocity + UP * side * speed * 0.08 * particle.trait;
        particle.trait = EJECTED;
    } else {
        // Friction flattens the cloud into a disc.
        integrate(particle, pull(particle.position) - UP * 0.8 * particle.velocity.y);
    }
}

float tone(Particle particle) {
    float radius = distance(particle.position, attractor);
    return particle.trait < -0.5 ? 0.0 : 1.05 - 0.125 * sqrt(radius) + 0.12 * (particle.trait - 0.5);
}
