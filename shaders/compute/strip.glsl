// Colours a strip of a video's map and averages it into the rings, as video/map/strip.rs and video/tones.rs do.

struct Piece { PIECE_MEMBERS };

layout(std430, set = 0, binding = 4) readonly buffer Pieces { Piece pieces[]; };
// Each of the strip's finest cells, as each level colours it.
layout(std430, set = 0, binding = 5) buffer Cells { Cell cells[]; };
layout(std430, set = 0, binding = 6) buffer Rings { Cell rings[]; };

float turn_of(uint result) {
    uint piece = 0u, end = pass.pieces;
    while (piece + 1u < end) {
        uint middle = (piece + end) / 2u;
        if (time_beyond(result, pieces[middle].count) >= pieces[middle].rest) piece = middle;
        else end = middle;
    }
    // The look's own curve takes over at the last.
    if (piece + 1u >= pass.pieces) return BASE_TURN;
    float along = time_beyond(result, pieces[piece].count) - pieces[piece].rest;
    return paletteOffset + pieces[piece].turn + pieces[piece].slope * along;
}

void colour_cell(uint cell) {
    float scale = pass.distance_scale * exp2(-pass.row_height * float(cell / pass.columns));
    alongBatch = float(cell / pass.columns) / float(max(pass.threads / pass.columns, 2u) - 1u);
    vec3 lights[LEVELS];
    for (uint level = 0u; level < LEVELS; level++) lights[level] = vec3(0.0);
    for (uint index = cell * pass.samples; index < (cell + 1u) * pass.samples; index++) {
        uint result = result_of(index);
        take_sample(result);
        float turn = 0.0, measured = min(sampleDistance, 1e30) * scale;
        if (hasEscaped) turn = turn_of(result);
        for (uint level = 0u; level < LEVELS; level++) {
            sampleDistance = measured * float(1u << (LEVELS - 1u - level));
            vec3 colour = colourOver(turn);
            lights[level] += colour * colour;
        }
    }
    float share = 1.0 / float(pass.samples);
    for (uint level = 0u; level < LEVELS; level++) {
        cells[LEVELS * (pass.first + cell) + level] = cell_from_light(lights[level] * share);
    }
}

// The thread of a block's first cell averages the block.
void store_cell(uint cell) {
    uint row = cell / pass.columns, column = cell % pass.columns;
    for (uint level = 0u; level < LEVELS && (row | column) % (1u << level) == 0u; level++) {
        uint side = 1u << level;
        vec3 light = vec3(0.0);
        for (uint part = 0u; part < side * side; part++) {
            light += light_of_cell(cells[LEVELS * (cell + (part >> level) * pass.columns + part % side) + level]);
        }
        uint place = pass.places[level] + (row >> level) * (pass.columns >> level) + (column >> level);
        rings[place] = cell_from_light(light / float(side * side));
    }
}

void main() {
    if (THREAD >= pass.threads) return;
    if (pass.is_storing == 1u) store_cell(THREAD);
    else colour_cell(THREAD);
}
