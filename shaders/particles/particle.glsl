struct Particle {
    vec3 position;
    // Its place in the palette, from 0 to 1.
    float tone;
    vec3 velocity;
    // A number given at birth, for the preset's own use.
    float trait;
};

// Lifts low parts clear of the half floats' subnormals, which many GPUs flush to zero.
const float LOW_SCALE = 1024.0;
