// Double-single arithmetic: a number is the sum of a vec2's x and y, about 46 bits in all.
//
// Compilers fold the error terms below to zero and fuse products into sums. Passing each rounded
// intermediate through ONE, a uniform 1.0 that the including shader declares, stops both.

vec2 ds_normalize(float high, float low) {
    float sum = (high + low) * ONE;
    return vec2(sum, low - (sum - high) * ONE);
}

vec2 ds_add(vec2 a, vec2 b) {
    float sum = (a.x + b.x) * ONE;
    float b_part = (sum - a.x) * ONE;
    float a_part = (sum - b_part) * ONE;
    float error = (a.x - a_part) * ONE + (b.x - b_part) * ONE;
    return ds_normalize(sum, error + (a.y + b.y));
}

// Dekker's split into two halves of 12 bits, whose products are exact.
vec2 ds_split(float value) {
    float spread = (value * 4096.0 + value * ONE) * ONE;
    float high = spread - (spread - value) * ONE;
    return vec2(high, value - high * ONE);
}

vec2 ds_mul(vec2 a, vec2 b) {
    vec2 p = ds_split(a.x);
    vec2 q = ds_split(b.x);
    // Built from exact products only, so it is the same whether or not they are fused.
    vec2 product = ds_normalize(p.x * q.x, (p.x * q.y + p.y * q.x) * ONE);
    return ds_normalize(product.x, product.y * ONE + (p.y * q.y + (a.x * b.y + a.y * b.x)));
}
