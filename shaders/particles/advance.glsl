// Takes `steps` steps. `stride` is a step's length and its decay.
void advance(inout Particle particle, vec2 stride) {
    dt = stride.x;
    decay = stride.y;
    for (int index = 1; index <= MAX_STEPS; index++) {
        move(particle);
        if (index >= steps) break;
    }
}
