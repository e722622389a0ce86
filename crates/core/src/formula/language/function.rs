//! The functions of one complex number, with Fractint's meanings and branches.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::graph::{Number, Value};

macro_rules! functions {
    ($($variant:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
        #[serde(rename = "FormulaFunction", rename_all = "lowercase")]
        pub enum Function { $($variant),* }

        impl Function {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

functions! {
    Ident "ident" Sqr "sqr" Sqrt "sqrt" Recip "recip" Exp "exp" Log "log"
    Sin "sin" Cos "cos" Cosxx "cosxx" Tan "tan" Cotan "cotan" Sinh "sinh" Cosh "cosh" Tanh "tanh" Cotanh "cotanh"
    Asin "asin" Acos "acos" Atan "atan" Asinh "asinh" Acosh "acosh" Atanh "atanh"
    Abs "abs" Cabs "cabs" Conj "conj" Flip "flip" Real "real" Imag "imag"
    Floor "floor" Ceil "ceil" Trunc "trunc" Round "round" Zero "zero" One "one"
}

/// Beyond this a hyperbolic tangent is 1 to the last bit, and within it the parts of one fit a float32.
const LEVEL_TANGENT: f64 = 40.0;

impl Function {
    /// In any letter case.
    pub fn find(name: &str) -> Option<Self> {
        let others =
            [("re", Self::Real), ("im", Self::Imag), ("ln", Self::Log), ("cot", Self::Cotan), ("coth", Self::Cotanh)];
        let mut known = Self::ALL.iter().map(|function| (function.name(), *function)).chain(others);
        known.find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|(_, function)| function)
    }

    pub(super) fn apply(self, z: Number) -> Number {
        let (Number { re: x, im: y, .. }, zero, one) = (z, z.re.constant(0.0), z.constant(1.0));
        match self {
            Self::Ident => z,
            Self::Sqr => z * z,
            Self::Sqrt => z.root(),
            Self::Recip => z.inverse(),
            Self::Exp => z.exp(),
            Self::Log => z.log(),
            Self::Sin | Self::Cos | Self::Cosxx => {
                let ([sin, cos], [sinh, cosh]) = (x.sin_cos(), y.sinh_cosh());
                match self {
                    Self::Sin => z.with(sin * cosh, cos * sinh),
                    Self::Cos => z.with(cos * cosh, -(sin * sinh)),
                    _ => z.bent(cos * cosh, sin * sinh),
                }
            }
            Self::Sinh | Self::Cosh => {
                let ([sin, cos], [sinh, cosh]) = (y.sin_cos(), x.sinh_cosh());
                if self == Self::Sinh { z.with(sinh * cos, cosh * sin) } else { z.with(cosh * cos, sinh * sin) }
            }
            Self::Tan | Self::Cotan => {
                let [re, im] = tangent(x, y, if self == Self::Tan { 1.0 } else { -1.0 });
                z.with(re, if self == Self::Tan { im } else { -im })
            }
            Self::Tanh | Self::Cotanh => {
                let [im, re] = tangent(y, x, if self == Self::Tanh { 1.0 } else { -1.0 });
                z.with(re, if self == Self::Tanh { im } else { -im })
            }
            Self::Asin => {
                let square = z * z;
                -(z.with(-square.re + 1.0, -square.im).root() + z.turned()).log().turned()
            }
            Self::Acos => -Self::Acosh.apply(z).turned(),
            Self::Atan => ((one - z.turned()) / (one + z.turned())).log().turned() * z.constant(0.5),
            Self::Asinh | Self::Acosh => {
                let square = z * z;
                (z.with(square.re + if self == Self::Asinh { 1.0 } else { -1.0 }, square.im).root() + z).log()
            }
            Self::Atanh => (z.with(x + 1.0, y) / z.with(-x + 1.0, -y)).log() * z.constant(0.5),
            Self::Abs => z.bent(x.abs(), y.abs()),
            Self::Cabs => z.bent(z.norm().sqrt(), zero),
            Self::Conj => z.bent(x, -y),
            Self::Flip => z.bent(y, x),
            Self::Real => z.bent(x, zero),
            Self::Imag => z.bent(y, zero),
            Self::Floor => Number::flat(x.floor(), y.floor()),
            Self::Ceil => Number::flat(-(-x).floor(), -(-y).floor()),
            Self::Trunc => Number::flat(x.abs().floor().copysign(x), y.abs().floor().copysign(y)),
            Self::Round => Number::flat((x + 0.5).floor(), (y + 0.5).floor()),
            Self::Zero => z.constant(0.0),
            Self::One => one,
        }
    }
}

/// sin 2a and sinh 2b, each over cosh 2b + sign cos 2a.
fn tangent<'g>(a: Value<'g>, b: Value<'g>, sign: f64) -> [Value<'g>; 2] {
    let [sin, cos] = (a * 2.0).sin_cos();
    let [sinh, cosh] = (b * 2.0).clamp(-LEVEL_TANGENT, LEVEL_TANGENT).sinh_cosh();
    let scale = a.constant(1.0) / (cosh + cos * sign);
    [sin * scale, sinh * scale]
}
