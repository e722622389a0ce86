// Lights a point if the vertex stage reads what probe.frag wrote.

attribute vec2 id;

varying vec3 light;

void main() {
    vec2 error = vec2(readPosition(id + 0.5).x - 1234.567, readVelocity(id + 0.5).z + 76.543);
    light = vec3(float(length(error) < 0.002));
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
