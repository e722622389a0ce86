// One triangle over the whole target, from the ids (0, 0), (1, 0) and (2, 0).

attribute vec2 id;

varying vec2 place;

void main() {
    place = 2.0 * vec2(id.x == 1.0, id.x == 2.0);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
}
