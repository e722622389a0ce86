uniform sampler2D source;

varying vec2 place;

void main() {
    gl_FragColor = texture2D(source, place);
}
