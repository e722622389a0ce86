//! Typed formulas to test with. The test that translates their shaders reads them too.

pub const NEWTON: &str = "z - (z^3 - 1)/(3z^2)";

/// Between them they have every operation, and states that are swapped, shared, unchanged and read after the test.
pub const FORMULAS: [&str; 9] = [
    NEWTON,
    "z^3 - z + c",
    "z^2.5 + sqrt(z) + c",
    "c*sin(z) + cosh(z)/9",
    "exp(z) + c + atan(z)/9",
    "z = old = pixel: t = z, z = z*z + old/2 + pixel, old = t, |z| <= 9 && real(old) < 2",
    "a = pixel, b = 0: t = a, a = b, b = t, z = w = z*z + a - b/3, |w + a| < 4 || |z| < 1",
    "z = pixel: if (real(z) >= 0), z = (z - 1)*(0.6,1.1), else, z = (z + 1)*(0.6,1.1), endif, (|z| < 4)*2",
    ": n = n + 1, z = abs(z)^2/real(pixel + 3) + pixel + whitesq/4, escape_time = 9 + 3*n + floor(imag(z)), cabs(z) < 3",
];
