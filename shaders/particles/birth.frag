// Replaces the particles whose rank is in `range`: with SCATTER by the first ball, else by the preset's newborn.

uniform vec2 range;
// Ranks run down the columns of all blocks: their rows in all, and the first row of this block.
uniform vec2 rows;
uniform float seed;
uniform float damping;
// Seconds between two births. Spreading a frame's births over the frame keeps streams unbroken.
uniform float interval;

vec4 chance(float salt) {
    vec4 coarse = hash(vec3(gl_FragCoord.xy, seed + salt));
    // One round leaves about ten good bits, too few for millions.
    return fract(hash(coarse.xyz * 911.0 + gl_FragCoord.yxy) + coarse.wxyz / 256.0);
}

void main() {
    float rank = floor(gl_FragCoord.x) * rows.x + rows.y + floor(gl_FragCoord.y);
    if (rank < range.x || rank >= range.y) discard;
    vec4 a = chance(0.0);
#ifdef SCATTER
    vec3 position = BALL_RADIUS * inBall(a.xyz);
    Particle particle = Particle(position, 0.0, launch(position), a.z);
#else
    float age = (range.y - rank) * interval;
    Particle particle = born(a, chance(71.0), time - age);
    float stride = age / float(steps);
    advance(particle, vec2(stride, exp(-damping * stride)));
#endif
    particle.tone = tone(particle);
    write(particle);
}
