// What a typed formula calls in f64, for which GLSL has no elementary functions. The series are those of
// crates/render/src/iterate/typed/elementary.rs.

#define TYPED_REAL double

// The second result of the latest function that has two.
double typed_second;

const double TYPED_PI = 3.14159265358979323846LF;
const double TYPED_LN_2 = 0.69314718055994530942LF;

// For a whole k within 1023 of 0, from factors that a float32 holds.
double typed_two_to(double k) {
    int ninth = int(k) / 9;
    double part = double(intBitsToFloat((127 + ninth) << 23)), third = part * part * part;
    return third * third * third * double(intBitsToFloat((127 + int(k) - 9 * ninth) << 23));
}

// With s = r², the sums of s^n / (2n + 1)! and of s^n / (2n)!. The second goes to typed_second.
double typed_series(double s) {
    double odd = 1.0LF, even = 1.0LF;
    for (int n = 16; n > 0; n -= 2) {
        odd = 1.0LF + odd * s * (1.0LF / double(n * (n + 1)));
        even = 1.0LF + even * s * (1.0LF / double(n * (n - 1)));
    }
    typed_second = even;
    return odd;
}

// The sum of s^n / (2n + 1).
double typed_inverse_series(double s) {
    double sum = 0.0LF;
    for (int n = 21; n > 0; n -= 2) sum = sum * s + 1.0LF / double(n);
    return sum;
}

double typed_sinh_cosh(double x) {
    double within = clamp(x, -709.0LF, 709.0LF), k = floor(within / TYPED_LN_2 + 0.5LF), r = within - k * TYPED_LN_2;
    double sine = r * typed_series(r * r), cosine = typed_second;
    double up = 0.5LF * typed_two_to(k), down = 0.25LF / up;
    typed_second = (up + down) * cosine + (up - down) * sine;
    return (up - down) * cosine + (up + down) * sine;
}

double typed_exp(double x) {
    double within = clamp(x, -700.0LF, 709.0LF), k = floor(within / TYPED_LN_2 + 0.5LF), r = within - k * TYPED_LN_2;
    double sine = r * typed_series(r * r);
    return x < -700.0LF ? 0.0LF : (sine + typed_second) * typed_two_to(k);
}

double typed_ln(double x) {
    // Brought within a float32's range, whose logarithm then says which power of two to take off.
    double whole = 0.0LF, rest = x;
    for (int turn = 0; turn < 10; turn++) {
        double k = rest > 1e30LF ? 100.0LF : rest < 1e-30LF ? -100.0LF : 0.0LF;
        if (k == 0.0LF) break;
        rest *= typed_two_to(-k);
        whole += k;
    }
    double k = double(clamp(floor(log2(float(rest)) + 0.5), -127.0, 127.0));
    rest *= typed_two_to(-k);
    double ratio = (rest - 1.0LF) / (rest + 1.0LF);
    return (whole + k) * TYPED_LN_2 + 2.0LF * ratio * typed_inverse_series(ratio * ratio);
}

double typed_sin_cos(double x) {
    double quarters = floor(x * (2.0LF / TYPED_PI) + 0.5LF);
    double r = clamp(x - quarters * (0.5LF * TYPED_PI), -1.0LF, 1.0LF);
    double sine = r * typed_series(-r * r), cosine = typed_second;
    double quarter = quarters - 4.0LF * floor(quarters * 0.25LF), side = quarter < 2.0LF ? 1.0LF : -1.0LF;
    bool isOdd = quarter == 1.0LF || quarter == 3.0LF;
    typed_second = side * (isOdd ? -sine : cosine);
    return side * (isOdd ? cosine : sine);
}

double typed_atan2(double y, double x) {
    double smaller = min(abs(x), abs(y)), larger = max(abs(x), abs(y));
    double eighths = smaller > 0.668LF * larger ? 2.0LF : smaller > 0.199LF * larger ? 1.0LF : 0.0LF;
    double slope = eighths == 1.0LF ? 0.41421356237309504880LF : 0.5LF * eighths;
    double t = larger == 0.0LF ? 0.0LF : (smaller - slope * larger) / (larger + slope * smaller);
    double angle = eighths * (0.125LF * TYPED_PI) + t * typed_inverse_series(-t * t);
    angle = abs(y) > abs(x) ? 0.5LF * TYPED_PI - angle : angle;
    angle = x < 0.0LF ? TYPED_PI - angle : angle;
    return y < 0.0LF ? -angle : angle;
}
