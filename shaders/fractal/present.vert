// One triangle that covers the screen, and where each of LAYERS pictures lies under it.

attribute vec2 corner;
uniform mat3 toLayer[LAYERS];
varying vec2 place[LAYERS];

void main() {
    for (int i = 0; i < LAYERS; i++) {
        place[i] = (toLayer[i] * vec3(corner, 1.0)).xy;
    }
    gl_Position = vec4(corner, 0.0, 1.0);
}
