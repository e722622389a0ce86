// Counts of steps in 64 bits: the low word, then the high one.

uvec2 count_plus(uvec2 a, uvec2 b) { return uvec2(a.x + b.x, a.y + b.y + uint(a.x + b.x < a.x)); }
uvec2 count_minus(uvec2 a, uvec2 b) { return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x)); }
uvec2 count_quarter(uvec2 count) { return uvec2((count.x >> 2u) | (count.y << 30u), count.y >> 2u); }
bool count_is_below(uvec2 a, uvec2 b) { return a.y == b.y ? a.x < b.x : a.y < b.y; }
uvec2 count_min(uvec2 a, uvec2 b) { return count_is_below(a, b) ? a : b; }
uvec2 count_max(uvec2 a, uvec2 b) { return count_is_below(a, b) ? b : a; }
float count_to_float(uvec2 count) { return float(count.y) * 4294967296.0 + float(count.x); }

// The words are subtracted before anything is rounded.
float count_difference(uvec2 a, uvec2 b) {
    return count_is_below(a, b) ? -count_to_float(count_minus(b, a)) : count_to_float(count_minus(a, b));
}
