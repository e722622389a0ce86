// Takes `steps` steps. `stride` is a step's length and its decay.
void advance(inout Particle particle, vec2 stride) {
    dt = stride.x;
    decay = stride.y;
    // A loop costs software GL a quarter of the pass, so the usual counts have programs of their own.
#if defined(ONE_STEP)
    move(particle);
#elif defined(TWO_STEPS)
    move(particle);
    move(particle);
#else
    for (int index = 1; index <= MAX_STEPS; index++) {
        move(particle);
        if (index >= steps) break;
    }
#endif
}
