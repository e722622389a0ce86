//! Which arithmetic the WebGL shader needs for a view, and the numbers it is given.

use serde::{Deserialize, Serialize};
use specta::Type;

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::formula::Formula;
use cardioid_core::frame::Frame;
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::{Complex64, Decimal};
use cardioid_core::orbit::{Orbit, References, Suitability};
use cardioid_core::task::{Cancelled, Task};
use cardioid_render::colour::{SIZE_RANGE, TABLE_SIDE, TIME_RADIX};
use cardioid_render::iterate::Scene;

use super::step_text::{StepText, highest_power};
use super::tiles::BIAS;

/// The bound of the loop in `shaders/fractal/iterate.frag`. Two such orbits fill the orbit texture.
const MOST_ITERATIONS: u64 = 32_000;
/// The side of the square orbit texture.
const ORBIT_SIDE: usize = 256;

/// A float32 offset of this many of a pixel's shortest sides is still right to a 32nd of one.
const LONGEST_OFFSET: f64 = (1 << 19) as f64;
/// The base-2 logarithm of the most that a Julia set's first step may give, short of overflow in double-single.
const HIGHEST_FIRST_STEP: f64 = 100.0;

/// Numbers that the UI's shaders share with Rust. It defines each under its name.
#[derive(Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub struct ShaderConstants {
    most_iterations: u64,
    orbit_side: u32,
    bias: u32,
    table_side: u32,
    size_range: f32,
    field_radix: f64,
}

pub const SHADER_CONSTANTS: ShaderConstants = ShaderConstants {
    most_iterations: MOST_ITERATIONS,
    orbit_side: ORBIT_SIDE as u32,
    bias: BIAS as u32,
    table_side: TABLE_SIDE as u32,
    size_range: SIZE_RANGE,
    field_radix: TIME_RADIX,
};

/// The channels that the shader can measure. They fill one plane.
pub(super) fn slope() -> Channels {
    Channel::Distance | Channel::NormalRight | Channel::NormalDown
}

type OrbitTexels = Vec<[f32; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum ShaderTier {
    Float32,
    DoubleSingle,
    Perturbation,
    /// Float32, for a formula that is no hybrid. Its own samples tell whether that is enough.
    Typed,
}

impl ShaderTier {
    /// The cheapest arithmetic that resolves a view's pixels; `None` if the shader has none.
    pub fn for_view(location: &Location, frame: &Frame) -> Option<Self> {
        let Some(hybrid) = location.formula.hybrid() else { return Some(Self::Typed) };
        let (power, is_julia) = (f64::from(highest_power(hybrid)), location.set == Set::Julia);
        let farthest = plain(&location.centre()).norm() + frame.reach().to_f64();
        let overflows = is_julia && power * farthest.log2() > HIGHEST_FIRST_STEP;
        if overflows || frame.radius_in_pixels() * frame.skew.stretch > LONGEST_OFFSET {
            return None;
        }
        // Wherever it starts, an orbit near the set passes through numbers of about 1.
        let magnitude = location.centre().to_wide().abs().log2().max(0.0);
        // A Julia view may hold the critical point or a preimage, where one step shrinks a pixel by the view's radius,
        // to the power less one.
        let shrinking = if is_julia { (power - 1.0) * frame.reach().log2().min(0.0) } else { 0.0 };
        match frame.finest().log2() + shrinking - magnitude {
            -18.0.. => Some(Self::Float32),
            -39.0.. => Some(Self::DoubleSingle),
            -104.0.. if hybrid.is_quadratic() => Some(Self::Perturbation),
            _ => None,
        }
    }

    /// A quick view, 16 pixels wide, that comes out wrong unless this tier has its full precision.
    pub fn probe(self) -> Location {
        let (span, formula) = match self {
            Self::Float32 => ("1e-3", Formula::default()),
            Self::DoubleSingle => ("4e-12", Formula::default()),
            Self::Perturbation => ("1e-25", Formula::default()),
            Self::Typed => ("0.1", "z = c: z^2.1 + c + sin(z)/50, |z| < 100".parse().expect("it is a formula")),
        };
        // A Misiurewicz point has detail at every depth, and this one's orbit uses every bit of a float.
        let [re, im, span] =
            ["-0.101096363845622161025785445738622", "0.956286510809141500771096057729977", span].map(Decimal::literal);
        Location { formula, re, im, span, iterations: Some(500), ..Location::default() }
    }
}

/// The uniforms of `shaders/fractal/iterate.frag` and `typed.frag`.
#[derive(Clone, Debug, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ShaderPlan {
    pub tier: ShaderTier,
    /// The formula's part of the shader's text.
    pub formula: String,
    /// What a typed formula's text reads.
    pub numbers: Vec<f32>,
    /// The work of a step, in steps of z² + c.
    pub cost: f64,
    /// Whether it measures distances and normals too.
    pub has_slope: bool,
    pub julia: bool,
    pub limit: u64,
    /// High and low parts of re, then of im. For perturbation it is measured from the reference.
    pub centre: [f32; 4],
    pub constant: [f32; 4],
    /// The position of the centre, and what a step right and a step down add.
    pub middle: [f32; 2],
    pub right: [f32; 2],
    pub down: [f32; 2],
    /// The side of a square with a pixel's area.
    pub pixel: f32,
    /// The texel at which the orbit of 0 starts.
    pub critical: [f32; 2],
}

impl ShaderPlan {
    /// The plan and whole rows of its orbit texture, or `None` for a view beyond the shader.
    ///
    /// A texel holds a point and the texture coordinates of the next, which are negative at an orbit's end.
    pub fn new(
        location: &Location,
        scene: &Scene,
        references: &mut References,
        task: &Task,
    ) -> Result<Option<(Self, OrbitTexels)>, Cancelled> {
        let (frame, limit, channels) = (&scene.frame, scene.limit.iterations, scene.channels);
        let Some(tier) =
            ShaderTier::for_view(location, frame).filter(|_| limit <= MOST_ITERATIONS && slope().contains(channels))
        else {
            return Ok(None);
        };
        let Some(text) = StepText::new(location, scene, if channels.is_empty() { channels } else { slope() }) else {
            return Ok(None);
        };
        let julia = location.set == Set::Julia;
        let (mut centre, mut texels, mut critical) = (plain(&location.centre()), Vec::new(), 0);
        if tier == ShaderTier::Perturbation {
            // Float32 cannot tell pixels apart that far from the reference.
            if references.suitability(location, frame) == Suitability::Distant {
                return Ok(None);
            }
            let (orbit, offset) = references.near(location, frame);
            centre = offset.to_complex();
            append(&mut texels, orbit, limit, task)?;
            if julia {
                critical = texels.len();
                append(&mut texels, references.julia_critical(location, 2 * frame.pixel.exponent), limit, task)?;
            }
            texels.resize(texels.len().next_multiple_of(ORBIT_SIDE), [0.0; 4]);
        }
        let step = |direction: Complex64| [direction.re, direction.im].map(|part| (frame.pixel * part).to_f64() as f32);
        let plan = Self {
            tier,
            formula: text.glsl,
            numbers: text.numbers,
            cost: text.cost,
            has_slope: !channels.is_empty(),
            julia,
            limit,
            centre: split(centre),
            constant: split(plain(&location.julia)),
            middle: [frame.size.width, frame.size.height].map(|side| side as f32 / 2.0),
            right: step(frame.right),
            down: step(frame.down),
            pixel: frame.pixel.to_f64() as f32,
            critical: coordinates(critical),
        };
        Ok(Some((plan, texels)))
    }
}

fn plain(point: &Point) -> Complex64 {
    Complex64::new(point.re.to_f64(), point.im.to_f64())
}

fn split(number: Complex64) -> [f32; 4] {
    let low = |part: f64| (part - f64::from(part as f32)) as f32;
    [number.re as f32, low(number.re), number.im as f32, low(number.im)]
}

fn coordinates(texel: usize) -> [f32; 2] {
    [texel % ORBIT_SIDE, texel / ORBIT_SIDE].map(|index| (index as f32 + 0.5) / ORBIT_SIDE as f32)
}

fn append(texels: &mut OrbitTexels, orbit: &mut Orbit, limit: u64, task: &Task) -> Result<(), Cancelled> {
    for point in orbit.points(limit as usize, task)? {
        let (point, [u, v]) = (point.to_complex(), coordinates(texels.len() + 1));
        texels.push([point.re as f32, point.im as f32, u, v]);
    }
    if let Some(last) = texels.last_mut() {
        last[2] = -1.0;
    }
    Ok(())
}
