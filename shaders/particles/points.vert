// Reads a particle by its id and places its point. With STREAK, somewhere along its recent path.

// The particle's column, and its row after `firstRow`.
attribute vec2 id;

uniform float firstRow;
uniform vec2 texelSize;
uniform mat4 viewProjection;
uniform vec3 eye;
uniform float pointSize;
uniform float brightness;
uniform vec3 palette[5];
// A particle's age, as a share of its lifetime, is fract(dot(ageing, vec3(id, 1))).
uniform vec3 ageing;
// One over the shares of a lifetime spent fading in and fading out.
uniform vec2 fading;

varying vec3 light;

#ifdef STREAK
uniform float trails;
uniform float lifetime;
// This pass's place among the passes, and their number.
uniform vec2 pass;

vec3 earlier(vec3 position, vec2 texel, float age) {
    vec3 velocity = readVelocity(texel).xyz;
    float share = (pass.x + hash(vec3(id, firstRow)).x) / pass.y;
    float back = min(-trails * log(1.0 - 0.95 * share), age * lifetime) / 4.0;
    for (int index = 0; index < 4; index++) {
        position -= velocity * back * 0.5;
#ifdef ORBITS
        velocity -= pull(position) * back;
#endif
        position -= velocity * back * 0.5;
    }
    return position;
}
#endif

void main() {
    vec2 texel = (id + vec2(0.5, firstRow + 0.5)) * texelSize;
    vec4 particle = readPosition(texel);
    vec3 position = particle.xyz;
    float age = fract(dot(ageing, vec3(id, 1.0)));
#ifdef STREAK
    position = earlier(position, texel, age);
#endif
    gl_Position = viewProjection * vec4(position, 1.0);
    gl_PointSize = pointSize;

    float place = 4.0 * particle.w;
    vec4 blend = clamp(place - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    light = mix(mix(mix(mix(palette[0], palette[1], blend.x), palette[2], blend.y), palette[3], blend.z), palette[4], blend.w);
    vec2 fade = min(vec2(age, 1.0 - age) * fading, 1.0);
    // Light falls off with the square of depth, so a sheet of particles is as bright from near as from far.
    light *= brightness * fade.x * fade.y * fade.y * min(16900.0 / (gl_Position.w * gl_Position.w), 6.0);

#ifdef DEAL
    vec2 onScreen = gl_Position.xy / gl_Position.w;
    if (max(abs(onScreen.x), abs(onScreen.y)) < 0.999999) {
        gl_Position.xy = (2.0 * dealt(floor((0.5 * onScreen + 0.5) * pixels)) - 1.0) * gl_Position.w;
    }
#endif
#ifdef SOLIDS
    vec3 ray = position - eye;
    vec3 nearest = eye + ray * clamp(dot(attractor - eye, ray) / dot(ray, ray), 0.0, 1.0);
    if (distance(nearest, attractor) < 0.99 * SPHERE_RADIUS) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
}
