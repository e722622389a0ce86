// Particles rain onto a Julia set that lies level with the attractor, steered by its distance estimate.

uniform vec2 julia;

const int ITERATIONS = 160;
// The radius in the scene of the circle that bounds the set.
const float REACH = 52.0;

// Scene units to one unit of the complex plane: the set's bounding circle fills the scene.
float magnification() {
    return REACH / (0.5 + sqrt(0.25 + length(julia)));
}

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// The level way to the set, and in w the smooth escape time. Both are zero inside.
vec4 survey(vec3 position) {
    vec2 z = (position - attractor).xz * vec2(1.0, -1.0) / magnification();
    vec2 derivative = vec2(1.0, 0.0);
    float count = 0.0;
    for (int index = 0; index < ITERATIONS; index++) {
        if (dot(z, z) > 4096.0 || dot(derivative, derivative) > 1e24) break;
        derivative = 2.0 * times(z, derivative);
        z = times(z, z) + julia;
        count++;
    }
    float squared = dot(z, z);
    if (squared <= 4096.0) return vec4(0.0);
    vec2 away = times(z, vec2(derivative.x, -derivative.y)) / max(dot(derivative, derivative), 1e-12);
    away *= 0.25 * log(squared) * magnification();
    // The estimate is far too long near a critical point.
    away *= min(1.0, 20.0 / max(length(away), 1e-9));
    return vec4(-away.x, 0.0, away.y, max(count + 4.0 - log2(log2(squared)), 1.0));
}

vec3 launch(vec3 position) {
    return vec3(0.0);
}

Particle born(vec4 a, vec4 b, float moment) {
    // The nearest of several tries, so that the set's inner spirals get their share.
    vec3 best = attractor + REACH * circle(TAU * a.x);
    float nearest = 1e9;
    for (int attempt = 0; attempt < 6; attempt++) {
        vec4 chance = fract(a + float(attempt) * (b + 0.618));
        vec3 position = attractor + REACH * sqrt(chance.y) * circle(TAU * chance.x);
        vec4 found = survey(position);
        if (found.w > 0.0 && length(found.xyz) < nearest) {
            best = position;
            nearest = length(found.xyz);
        }
        if (nearest < 1.0) break;
    }
    return Particle(best + UP * (36.0 + 16.0 * b.z), 0.0, vec3(0.0), 0.0);
}

void move(inout Particle particle) {
    vec4 found = survey(particle.position);
    float rate = 0.026 * sqrt(strength);
    float height = particle.position.y - attractor.y;
    vec3 wanted = rate * (found.xyz - UP * clamp(2.0 * height, -7.0, 7.0));
    // Here damping is how fast a particle takes up the velocity that it wants.
    particle.velocity = mix(wanted, particle.velocity, decay);
    particle.position += particle.velocity * dt;
    // On the set itself the escape time is noise, so a particle keeps the one that it had a little way off.
    if (length(found.xyz) > 0.06 || particle.trait == 0.0) particle.trait = found.w;
}

float tone(Particle particle) {
    float landed = 1.0 / (1.0 + 0.3 * abs(particle.position.y - attractor.y));
    return landed * (0.05 + 0.085 * sqrt(particle.trait));
}
