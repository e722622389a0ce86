//! Assembles the compute shader, and reads what it writes.

use cardioid_core::frame::Frame;
use cardioid_core::number::Complex64;
use cardioid_core::skip::stripe;

use crate::iterate::{INSIDE, Planes, Shade, UNFINISHED};

pub const WORKGROUP_SIZE: u32 = 64;
/// The size of the shader's `State`.
pub const STATE_BYTES: u64 = 48;

const BODY: &str = concat!(
    include_str!("../../../../../shaders/compute/inputs.glsl"),
    include_str!("../../../../../shaders/double_single.glsl"),
    include_str!("../../../../../shaders/compute/real.glsl"),
    include_str!("../../../../../shaders/compute/iterate.glsl"),
);

pub fn result_words(planes: Planes) -> usize {
    if planes == Planes::None { 2 } else { 7 }
}

pub fn source(with_f64: bool, planes: Planes) -> String {
    format!(
        "#version 450\n{}\n#define PLANES {}\n#define RESULT_WORDS {}\n\
         #define STRIPE_MEMORY {:e}\n#define STRIPE_SOFTNESS {:e}\n{BODY}",
        if with_f64 { "#define WITH_F64" } else { "" },
        planes as u32,
        result_words(planes),
        stripe::MEMORY,
        stripe::SOFTNESS,
    )
}

fn float(word: u32) -> f64 {
    f64::from(f32::from_bits(word))
}

#[inline]
pub fn smooth(result: &[u32]) -> f64 {
    match result[0] {
        0xFFFF_FFFF => UNFINISHED,
        0xFFFF_FFFE => INSIDE,
        count => f64::from(count) + float(result[1]),
    }
}

pub fn shade(result: &[u32], frame: &Frame, planes: Planes) -> Shade {
    let complex = |at: usize| Complex64::new(float(result[at]), float(result[at + 1]));
    Shade::at_escape(frame, complex(2), complex(4), (planes == Planes::Stripes).then(|| float(result[6])))
}

#[cfg(test)]
mod tests {
    use naga::back::{hlsl, msl};
    use naga::front::glsl::Frontend;
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    #[test]
    fn kernels_translate_to_metal_and_hlsl() {
        for planes in [Planes::None, Planes::Distance, Planes::Stripes] {
            for with_f64 in [false, true] {
                let module = Frontend::default().parse(&naga::ShaderStage::Compute.into(), &source(with_f64, planes));
                let module = module.unwrap();
                let capabilities = if with_f64 { Capabilities::FLOAT64 } else { Capabilities::empty() };
                let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).unwrap();
                let state = module.types.iter().find(|(_, kind)| kind.name.as_deref() == Some("State")).unwrap().1;
                assert!(u64::from(state.inner.size(module.to_ctx())) <= STATE_BYTES);

                let mut text = String::new();
                hlsl::Writer::new(&mut text, &Default::default(), &Default::default())
                    .write(&module, &info, None)
                    .unwrap();
                assert!(text.contains("[numthreads(64, 1, 1)]"));
                // Metal has no f64.
                if !with_f64 {
                    let (text, _) =
                        msl::write_string(&module, &info, &Default::default(), &Default::default()).unwrap();
                    assert!(text.contains("kernel void"));
                }
            }
        }
    }
}
