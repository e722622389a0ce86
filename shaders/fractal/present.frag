// Shows the best picture there is at each pixel. Layers run from best to worst, and are clear where unfinished.

const vec3 BACKGROUND = vec3(7.0, 8.0, 12.0) / 255.0;

uniform sampler2D layers[LAYERS];
varying vec2 place[LAYERS];

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < LAYERS; i++) {
        // The last layer's edge is stretched over whatever has just come into view.
        if (sum.a < 0.998 && (i == LAYERS - 1 || place[i] == clamp(place[i], 0.0, 1.0))) {
            sum += (1.0 - sum.a) * texture2D(layers[i], place[i]);
        }
    }
    gl_FragColor = vec4(sum.rgb + (1.0 - sum.a) * BACKGROUND, 1.0);
}
