// Blending stalls when points land close together in quick succession. So millions of points are drawn with their
// pixels dealt out like cards, which puts neighbours far apart, and gather.frag puts the pixels back.

// The picture's size in pixels, the number of hands along a side, and a hand's size in pixels.
uniform vec2 pixels;
uniform float hands;
uniform vec2 hand;

// Where a pixel is dealt to, as a share of the target.
vec2 dealt(vec2 pixel) {
    vec2 card = floor((pixel + 0.5) / hands);
    return ((pixel - card * hands) * hand + card + 0.5) / (hands * hand);
}
