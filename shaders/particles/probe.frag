// Writes values that bytes, or single half floats, cannot hold. probe.vert reads them back.

void main() {
    write(Particle(vec3(1234.567), 0.0, vec3(-76.543), 0.0));
}
