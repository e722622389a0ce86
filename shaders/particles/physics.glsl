// What the presets share. Each preset defines:
//   launch(position)    the velocity of a particle in the first scatter
//   born(a, b, moment)  a particle born at that time, from eight uniform random numbers
//   move(particle)      one step of `dt`
//   tone(particle)      its colour

const float TAU = 6.2831853;
const float BALL_RADIUS = 50.0;
const float SPHERE_RADIUS = 17.0;
const float FLOOR = -34.0;
const vec3 UP = vec3(0.0, 1.0, 0.0);

uniform vec3 attractor;
uniform float strength;
// Wraps at 100 * TAU, so use it only in waves whose frequency is a multiple of 0.01.
uniform float time;
uniform int steps;

// The length of a step, and exp(-k * dt). A program that moves particles sets these first.
float dt;
float decay;

vec3 pull(vec3 position) {
    vec3 d = attractor - position;
    float squared = dot(d, d);
    // The floor gives a particle on the attractor no direction, where normalize() would give NaN.
    return d * (strength * inversesqrt(max(squared, 1e-20)) / (squared + 1.0));
}

// Semi-implicit Euler: the position moves by the new velocity.
void integrate(inout Particle particle, vec3 acceleration) {
    particle.velocity = (particle.velocity + acceleration * dt) * decay;
    particle.position += particle.velocity * dt;
}

// The velocity of a circular orbit that turns about `axis` as nearly as it can.
vec3 orbit(vec3 position, vec3 axis) {
    vec3 d = position - attractor;
    vec3 along = cross(axis, d);
    return along * sqrt(strength * length(d) / (dot(d, d) + 1.0) / max(dot(along, along), 1e-12));
}

vec3 circle(float angle) {
    return vec3(cos(angle), 0.0, -sin(angle));
}

// Any direction, and a radius that is uniform up to 1, which gives a dense core.
vec3 inBall(vec3 chance) {
    float height = 2.0 * chance.x - 1.0;
    return (circle(TAU * chance.y) * sqrt(1.0 - height * height) + UP * height) * chance.z;
}

// Four numbers in [0, 1), after David Hoskins's "Hash without Sine" (MIT).
vec4 hash(vec3 key) {
    vec4 mixed = fract(key.xyzx * vec4(0.1031, 0.1030, 0.0973, 0.1099));
    mixed += dot(mixed, mixed.wzxy + 33.33);
    return fract((mixed.xxyz + mixed.yzzw) * mixed.zywx);
}
