// Four bilinear taps: one step down or up the glow's ladder of sizes.

uniform sampler2D source;
uniform vec2 reach;

varying vec2 place;

void main() {
    vec2 across = vec2(reach.x, -reach.y);
    gl_FragColor = 0.25 * (texture2D(source, place + reach) + texture2D(source, place - reach)
        + texture2D(source, place + across) + texture2D(source, place - across));
}
