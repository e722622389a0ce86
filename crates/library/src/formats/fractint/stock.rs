//! The folded steps that come with Iterated Dynamics. Its users have their formula file, so they pass on entries alone.

pub const FILE: &str = "mandelbrotderivatives.frm";

/// Each name, with the parts of z that are raised, the power, and the parts of the result to which c is added.
const STEPS: [(&str, &str, u32, &str); 21] = [
    ("mandelbrot", "x, y", 2, "x, y"),
    ("burning_ship", "abs(x), -abs(y)", 2, "x, y"),
    ("perp_mandelbrot", "abs(x), -y", 2, "x, y"),
    ("perp_burning_ship", "x, -abs(y)", 2, "x, y"),
    ("heart_mandelbrot", "abs(x), y", 2, "x, y"),
    ("mandelbar", "x, -y", 2, "x, y"),
    ("celtic_mandelbrot", "x, y", 2, "abs(x), y"),
    ("celtic_mandelbar", "x, -y", 2, "abs(x), y"),
    ("perp_celtic", "abs(x), -y", 2, "abs(x), y"),
    ("celtic_heart", "abs(x), y", 2, "abs(x), y"),
    ("buffalo", "x, y", 2, "abs(x), -abs(y)"),
    ("perp_buffalo", "x, -abs(y)", 2, "abs(x), y"),
    ("cubic_mandelbrorth", "-x, y", 3, "x, y"),
    ("cubic_mandelbrdiag", "x, -y", 3, "x, y"),
    ("cubic_burning_ship", "abs(x), abs(y)", 3, "x, y"),
    ("cubic_buffalo", "x, y", 3, "abs(x), abs(y)"),
    ("cubic_quasiburnshp", "abs(x), y", 3, "x, -abs(y)"),
    ("part_cub_buff_real", "x, y", 3, "abs(x), y"),
    ("part_cub_buff_imag", "x, y", 3, "x, abs(y)"),
    ("part_cub_bs_real", "abs(x), y", 3, "x, y"),
    ("part_cub_bs_imag", "x, abs(y)", 3, "x, y"),
];

/// By their names in lower case.
pub fn sources() -> impl Iterator<Item = (String, String)> {
    const PARTS: &str = "x = real(z), y = imag(z)";
    STEPS.into_iter().map(|(name, before, power, after)| {
        let step = format!("{PARTS}\nz = ({before})^{power}\n{PARTS}\nz = ({after}) + pixel + p1");
        (name.into(), format!("z = pixel:\n{step}\n|z| < 4"))
    })
}
