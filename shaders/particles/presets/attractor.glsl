// The plain attractor. Newborn particles leave a few wandering sources, and tides draw them into ribbons.

const float SOURCES = 9.0;

vec3 launch(vec3 position) {
    float radius = length(position);
    return 0.85 * orbit(position, UP + 0.7 * circle(0.12 * radius));
}

Particle born(vec4 a, vec4 b, float moment) {
    if (b.w < 0.12) {
        vec3 position = attractor + BALL_RADIUS * inBall(a.xyz);
        return Particle(position, 0.0, launch(position), a.z);
    }
    float source = floor(a.w * SOURCES);
    float share = source / (SOURCES - 1.0);
    vec4 own = hash(vec3(source * 37.0, 5.0, 11.0));
    vec3 axis = normalize(UP * (1.3 - own.x) + circle(2.4 * source + 0.06 * moment));
    vec3 first = normalize(cross(axis, UP));
    float angle = TAU * own.y - 0.13 * moment;
    vec3 outwards = first * cos(angle) + cross(axis, first) * sin(angle);
    // A ribbon is a row of threads.
    float across = (floor(a.x * 7.0) + 0.25 * a.y) / 7.0 - 0.5;
    vec3 twist = outwards * cos(0.4 * moment + source) + axis * sin(0.4 * moment + source);
    vec3 position = attractor + outwards * mix(22.0, 52.0, share) + twist * across * 9.0 + 0.15 * inBall(b.xyz);
    float speed = 0.86 + 0.1 * sin(0.31 * moment + TAU * own.z);
    return Particle(position, 0.0, speed * orbit(position, axis), share + 0.3 * across);
}

void move(inout Particle particle) {
    integrate(particle, pull(particle.position));
}

float tone(Particle particle) {
    return 0.08 * length(particle.velocity) * inversesqrt(0.002 * strength + 0.01) - 0.4 * particle.trait + 0.25;
}
