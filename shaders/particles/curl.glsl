// Curl noise: the curl of a vector potential, taken analytically, so the flow has no divergence.

const mat3 TURN = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

// The curl of sin(A p + phase + sin(B p - phase)): three waves, each bent by another.
vec3 curlOfWaves(vec3 p, mat3 a, mat3 b, float phase) {
    vec3 bend = p * b - phase + vec3(0.3, 1.9, 4.1);
    vec3 outer = cos(p * a + phase + sin(bend) + vec3(5.2, 0.7, 2.6));
    vec3 inner = cos(bend);
    vec3 ofX = outer.x * (a[0] + inner.x * b[0]);
    vec3 ofY = outer.y * (a[1] + inner.y * b[1]);
    vec3 ofZ = outer.z * (a[2] + inner.z * b[2]);
    return vec3(ofZ.y - ofY.z, ofX.z - ofZ.x, ofY.x - ofX.y);
}

vec3 curlNoise(vec3 position, float time) {
    const mat3 TWICE = TURN * TURN;
    const mat3 THRICE = TWICE * TURN;
    return curlOfWaves(position * 0.075, TURN, TWICE, 0.21 * time)
        + 0.8 * curlOfWaves(position * 0.16, TWICE, THRICE, -0.34 * time)
        + 0.35 * curlOfWaves(position * 0.36, THRICE, TURN, 0.55 * time);
}
