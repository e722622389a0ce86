// Draws a frame from a video's map, as video/resample.rs does. A thread's four pixels fill whole words.

struct Window { WINDOW_MEMBERS };

layout(set = 0, binding = 0) uniform View { VIEW_MEMBERS } view;
layout(std430, set = 0, binding = 1) readonly buffer Windows { Window windows[]; };
layout(std430, set = 0, binding = 2) readonly buffer Starts { uint starts[]; };
layout(std430, set = 0, binding = 3) readonly buffer Rings { Cell rings[]; };
layout(std430, set = 0, binding = 4) buffer Frame { uint frame[]; };

vec3 read_level(uint level, float height, float angle) {
    Window window = windows[level];
    float along = fract(angle - 0.5 / float(window.columns)) * float(window.columns);
    float across = clamp(window.corner_row + height * window.rows_in_doubling, 0.0, float(window.ring_rows - 2u));
    uvec2 columns = (uvec2(uint(along)) + uvec2(0u, 1u)) % uvec2(window.columns);
    uvec2 rows = (uvec2(window.first_row + uint(across)) + uvec2(0u, 1u)) % uvec2(window.ring_rows);
    rows = uvec2(starts[level]) + rows * window.columns;
    vec3 lower = mix(light_of_cell(rings[rows.x + columns.x]), light_of_cell(rings[rows.x + columns.y]), fract(along));
    vec3 upper = mix(light_of_cell(rings[rows.y + columns.x]), light_of_cell(rings[rows.y + columns.y]), fract(along));
    return mix(lower, upper, fract(across));
}

float height_of(vec2 place) { return 0.5 * log2(max(dot(place, place), NEAREST_PIXELS * NEAREST_PIXELS)) - view.corner; }

Cell draw(uint pixel) {
    vec2 offset = view.first + vec2(pixel % view.width, pixel / view.width);
    vec2 turned = vec2(dot(offset, view.axis), offset.y * view.axis.x - offset.x * view.axis.y), place = turned;
    // Under a skew, as video/course/slant.rs explains.
    for (uint left = view.rounds; left > 0u; left--) {
        float stretch = exp2(0.5 * clamp(view.offset + view.slope * height_of(place), view.bounds.x, view.bounds.y));
        place = vec2(turned.x * stretch, turned.y / stretch);
    }
    float height = height_of(place);
    float angle = view.turn + (dot(place, place) > 0.0 ? atan(place.y, place.x) / TAU : 0.0);
    vec3 light = vec3(0.0);
    // Each level fades in and out against its neighbours.
    float outside = view.fade.x, inside = view.fade.y;
    uint coarsest = min(uint(max(outside - height, 0.0)), view.levels - 1u);
    for (uint level = uint(max(-height - inside, 0.0)); level <= coarsest; level++) {
        float depth = -height - float(level);
        float weight = clamp(min(level == 0u ? 1.0 : outside + depth, 1.0 + inside - depth) / (outside + inside), 0.0, 1.0);
        light += weight * read_level(level, height, angle);
    }
    return cell_from_light(light);
}

uint big_endian(uint halves) { return ((halves & 0x00ff00ffu) << 8u) | ((halves >> 8u) & 0x00ff00ffu); }

void main() {
    uint thread = THREAD;
    if (thread >= view.threads) return;
#ifdef SIXTEEN_BITS
    for (uint pair = 2u * thread; pair < 2u * thread + 2u; pair++) {
        Cell first = draw(2u * pair), second = draw(2u * pair + 1u);
        frame[3u * pair] = big_endian(first.x);
        frame[3u * pair + 1u] = big_endian(first.y | (second.x << 16u));
        frame[3u * pair + 2u] = big_endian((second.x >> 16u) | (second.y << 16u));
    }
#else
    uvec4 pixels = uvec4(0u);
    for (uint pixel = 0u; pixel < 4u; pixel++) pixels[pixel] = draw(4u * thread + pixel);
    frame[3u * thread] = pixels.x | (pixels.y << 24u);
    frame[3u * thread + 1u] = (pixels.y >> 8u) | (pixels.z << 16u);
    frame[3u * thread + 2u] = (pixels.z >> 16u) | (pixels.w << 8u);
#endif
}
