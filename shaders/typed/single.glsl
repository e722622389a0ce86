// What a typed formula calls in float32. crates/core/src/typed/glsl.rs writes the rest.

#define TYPED_REAL float

// The second result of the latest function that has two.
float typed_second;

float typed_exp(float x) { return exp(x); }
float typed_ln(float x) { return log(x); }

// The built-in one is undefined at 0, and on some devices wrong on the axes.
float typed_atan2(float y, float x) {
    float larger = max(abs(x), abs(y));
    float angle = larger == 0.0 ? 0.0 : atan(min(abs(x), abs(y)) / larger);
    angle = abs(y) > abs(x) ? 1.570796327 - angle : angle;
    angle = x < 0.0 ? 3.141592654 - angle : angle;
    return y < 0.0 ? -angle : angle;
}

// The built-in ones need only be right to 0.0005, and only within a turn. So these take off quarter turns, in two
// parts of which the first is exact, and sum the series.
float typed_sin_cos(float x) {
    float quarters = floor(x * 0.636619772 + 0.5);
    float r = clamp((x - quarters * 1.5703125) - quarters * 4.83826795e-4, -1.0, 1.0), s = r * r;
    float sine = r + r * s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s / 362880.0)));
    float cosine = 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s / 40320.0)));
    float quarter = quarters - 4.0 * floor(quarters / 4.0), side = quarter < 2.0 ? 1.0 : -1.0;
    bool isOdd = quarter == 1.0 || quarter == 3.0;
    typed_second = side * (isOdd ? -sine : cosine);
    return side * (isOdd ? cosine : sine);
}

float typed_sinh_cosh(float x) {
    float up = 0.5 * exp(x), down = 0.5 * exp(-x), s = x * x;
    typed_second = up + down;
    return s < 0.1 ? x + x * s * (1.0 / 6.0 + s * (1.0 / 120.0 + s / 5040.0)) : up - down;
}
