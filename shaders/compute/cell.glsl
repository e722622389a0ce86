// A cell of a video's map, as video/map/cell.rs packs it. Its light is the square of its colour.

#ifdef SIXTEEN_BITS
#define Cell uvec2
vec3 colour_of_cell(Cell cell) { return vec3(unpackUnorm2x16(cell.x), unpackUnorm2x16(cell.y).x); }
Cell cell_from_colour(vec3 colour) { return uvec2(packUnorm2x16(colour.rg), packUnorm2x16(vec2(colour.b, 0.0))); }
#else
#define Cell uint
vec3 colour_of_cell(Cell cell) { return unpackUnorm4x8(cell).rgb; }
Cell cell_from_colour(vec3 colour) { return packUnorm4x8(vec4(colour, 0.0)); }
#endif

vec3 light_of_cell(Cell cell) {
    vec3 colour = colour_of_cell(cell);
    return colour * colour;
}

Cell cell_from_light(vec3 light) { return cell_from_colour(sqrt(light)); }
