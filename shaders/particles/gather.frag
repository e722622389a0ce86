uniform sampler2D source;

void main() {
    gl_FragColor = texture2D(source, dealt(floor(gl_FragCoord.xy)));
}
