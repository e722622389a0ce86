// Turns summed light into the picture: widens the points, adds the glow and the solids, and maps the tones.

uniform sampler2D source;
uniform sampler2D halo;
// Half a texel. One bilinear tap there averages 2x2 pixels, which widens every point by one pixel.
uniform vec2 widening;
// The corner and the size of this tile in the whole picture.
uniform vec4 region;
uniform float gain;
uniform float glow;
uniform vec3 palette[5];

varying vec2 place;

#ifdef SOLIDS
uniform vec3 eye;
uniform mat4 unproject;

vec3 solids() {
    vec4 far = unproject * vec4(2.0 * place - 1.0, 0.0, 1.0);
    vec3 ray = normalize(far.xyz / far.w - eye);
    float toFloor = (FLOOR - eye.y) / min(ray.y, -1e-4);
    vec2 ground = (eye + ray * toFloor).xz;
    float shadow = smoothstep(0.3, 1.8, distance(ground, attractor.xz) / SPHERE_RADIUS);
    vec3 floorLight = palette[1] * 0.035 * step(0.0, toFloor) * exp(-dot(ground, ground) / 3000.0) * (0.2 + shadow);

    float along = dot(attractor - eye, ray);
    float miss = distance(eye + ray * along, attractor) / SPHERE_RADIUS;
    float facing = sqrt(max(1.0 - miss * miss, 0.0));
    vec3 normal = (eye + ray * (along - facing * SPHERE_RADIUS) - attractor) / SPHERE_RADIUS;
    float rim = (1.0 - facing) * (1.0 - facing);
    float top = max(normal.y, 0.0);
    vec3 sphereLight = palette[1] * (0.01 + 0.6 * rim * rim + 0.3 * top * top * top);
    return mix(sphereLight, floorLight, max(smoothstep(0.99, 1.0, miss), step(along, 0.0)));
}
#endif

void main() {
    vec3 light = gain * texture2D(source, place + widening).rgb + glow * texture2D(halo, region.xy + place * region.zw).rgb;
#ifdef SOLIDS
    light += solids();
#endif
    // Strong light of any colour burns to white, as on film.
    light += 0.012 * (light.r + light.g + light.b) + vec3(0.0002, 0.0002, 0.0006);
    float dither = fract(52.982918 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    gl_FragColor = vec4(sqrt(light / (light + 1.0)) * 1.04 + dither / 255.0, 1.0);
}
