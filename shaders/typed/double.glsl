// What a typed formula calls in f64, for which GLSL has no elementary functions. The series are those of
// crates/render/src/iterate/typed/elementary.rs.

#define TYPED_REAL double

// The second result of the latest function that has two.
double typed_second;

// naga reads no f64 literal and folds no f64 constants, so each is three float32 ones that a function adds.
double typed_sum(float a, float b, float c) { return double(a) + double(b) + double(c); }
#define TYPED_PI typed_sum(3.14159274, -8.74227766e-08, -3.43024902e-15)
#define TYPED_LN_2 typed_sum(0.693147182, -1.90465421e-09, -8.78318374e-17)
#define TYPED_TAN_EIGHTH_PI typed_sum(0.414213568, -5.5990883e-09, 1.25371676e-16)

// For a whole k within 1023 of 0, from factors that a float32 holds.
double typed_two_to(double k) {
    int ninth = int(k) / 9;
    double part = double(intBitsToFloat((127 + ninth) << 23)), third = part * part * part;
    return third * third * third * double(intBitsToFloat((127 + int(k) - 9 * ninth) << 23));
}

// With s = r², the sums of s^n / (2n + 1)! and of s^n / (2n)!. The second goes to typed_second.
double typed_series(double s) {
    double odd = 1.0, even = 1.0;
    for (int n = 16; n > 0; n -= 2) {
        odd = 1.0 + odd * s * (1.0 / double(n * (n + 1)));
        even = 1.0 + even * s * (1.0 / double(n * (n - 1)));
    }
    typed_second = even;
    return odd;
}

// The sum of s^n / (2n + 1).
double typed_inverse_series(double s) {
    double sum = 0.0;
    for (int n = 21; n > 0; n -= 2) sum = sum * s + 1.0 / double(n);
    return sum;
}

double typed_sinh_cosh(double x) {
    double within = clamp(x, -709.0, 709.0), k = floor(within / TYPED_LN_2 + 0.5), r = within - k * TYPED_LN_2;
    double sine = r * typed_series(r * r), cosine = typed_second;
    double up = 0.5 * typed_two_to(k), down = 0.25 / up;
    typed_second = (up + down) * cosine + (up - down) * sine;
    return (up - down) * cosine + (up + down) * sine;
}

double typed_exp(double x) {
    double within = clamp(x, -700.0, 709.0), k = floor(within / TYPED_LN_2 + 0.5), r = within - k * TYPED_LN_2;
    double sine = r * typed_series(r * r);
    return x < -700.0 ? 0.0 : (sine + typed_second) * typed_two_to(k);
}

double typed_ln(double x) {
    // Brought within a float32's range, whose logarithm then says which power of two to take off.
    double whole = 0.0, rest = x;
    for (int turn = 0; turn < 10; turn++) {
        double k = rest > 1e30 ? 100.0 : rest < 1e-30 ? -100.0 : 0.0;
        if (k == 0.0) break;
        rest *= typed_two_to(-k);
        whole += k;
    }
    double k = double(clamp(floor(log2(float(rest)) + 0.5), -127.0, 127.0));
    rest *= typed_two_to(-k);
    double ratio = (rest - 1.0) / (rest + 1.0);
    return (whole + k) * TYPED_LN_2 + 2.0 * ratio * typed_inverse_series(ratio * ratio);
}

double typed_sin_cos(double x) {
    double quarters = floor(x * (2.0 / TYPED_PI) + 0.5);
    double r = clamp(x - quarters * (0.5 * TYPED_PI), -1.0, 1.0);
    double sine = r * typed_series(-r * r), cosine = typed_second;
    double quarter = quarters - 4.0 * floor(quarters * 0.25), side = quarter < 2.0 ? 1.0 : -1.0;
    bool isOdd = quarter == 1.0 || quarter == 3.0;
    typed_second = side * (isOdd ? -sine : cosine);
    return side * (isOdd ? cosine : sine);
}

double typed_atan2(double y, double x) {
    double smaller = min(abs(x), abs(y)), larger = max(abs(x), abs(y));
    double eighths = smaller > 0.668 * larger ? 2.0 : smaller > 0.199 * larger ? 1.0 : 0.0;
    double slope = eighths == 1.0 ? TYPED_TAN_EIGHTH_PI : 0.5 * eighths;
    double t = larger == 0.0 ? 0.0 : (smaller - slope * larger) / (larger + slope * smaller);
    double angle = eighths * (0.125 * TYPED_PI) + t * typed_inverse_series(-t * t);
    angle = abs(y) > abs(x) ? 0.5 * TYPED_PI - angle : angle;
    angle = x < 0.0 ? TYPED_PI - angle : angle;
    return y < 0.0 ? -angle : angle;
}
